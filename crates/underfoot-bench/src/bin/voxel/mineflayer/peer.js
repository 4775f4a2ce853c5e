// @ts-check
// Times mineflayer-pathfinder on the voxel benchmark's queries, over the world store that a
// mineflayer bot uses. Usage: node peer.js QUERIES.json. Prints one JSON object for each query.
'use strict'

const fs = require('node:fs')
const path = require('node:path')
const AStar = require('mineflayer-pathfinder/lib/astar')
const Move = require('mineflayer-pathfinder/lib/move')
const Movements = require('mineflayer-pathfinder/lib/movements')
const { GoalBlock } = require('mineflayer-pathfinder/lib/goals')
const nbt = require('prismarine-nbt')
const RegionFile = require('prismarine-provider-anvil/src/region')

/** @typedef {[number, number, number]} Cell */
/** @typedef {{world: string, from: Cell, to: Cell}} Query */
/** @typedef {{outcome: string, nodes: number, seconds: number}} Answer */

/** Its own default. */
const TIMEOUT_SECONDS = 5
/** A quicker search is run three times, and the best time counts. */
const REPEAT_SECONDS = 0.5

/** @returns {number} */
function cpuSeconds () {
  const { user, system } = process.cpuUsage()
  return (user + system) / 1e6
}

/**
 * The moves of a bot that only walks, jumps and swims, in the finished chunks of a region.
 * @param {string} file r.0.0.mca, in a folder whose name ends in the game's version
 * @returns {Promise<Movements>}
 */
async function load (file) {
  const folder = path.dirname(file)
  const version = folder.slice(folder.lastIndexOf('-') + 1)
  const registry = require('prismarine-registry')(version)
  const { nbtChunkToPrismarineChunk } = require('prismarine-provider-anvil').chunk(version)
  // @ts-expect-error: its types do not say that the module is a function.
  const World = require('prismarine-world')(version)
  const world = new World(null).sync
  const region = new RegionFile(file)
  await region.initialize()
  for (let slot = 0; slot < 1024; slot++) {
    const [x, z] = [slot % 32, slot >> 5]
    const chunk = await region.read(x, z)
    if (chunk && nbt.simplify(chunk).Status.endsWith('full')) {
      world.setColumn(x, z, nbtChunkToPrismarineChunk(chunk))
    }
  }
  await region.close()

  // Quicker than a bot's own, which also looks up the light and the biome.
  const Block = require('prismarine-block')(registry)
  const blockAt = (/** @type {object} */ at) => {
    if (!world.getColumnAt(at)) return null
    return Object.assign(Block.fromStateId(world.getBlockStateId(at), 0), { position: at })
  }
  const bot = { registry, blockAt, game: { minY: -64 }, inventory: { items: () => [] } }
  return Object.assign(new Movements(bot), {
    canDig: false,
    allow1by1towers: false,
    allowSprinting: false,
    allowEntityDetection: false,
    infiniteLiquidDropdownDistance: false
  })
}

/**
 * It is stopped by the CPU time spent, which other programs do not shorten.
 * @param {Movements} movements
 * @param {Query} query
 * @returns {Answer}
 */
function search (movements, { from, to }) {
  const started = cpuSeconds()
  const astar = new AStar(new Move(...from, 0, 0), movements, new GoalBlock(...to), Infinity)
  let result = astar.compute()
  while (result.status === 'partial' && cpuSeconds() - started < TIMEOUT_SECONDS) {
    result = astar.compute()
  }
  const outcome = result.status === 'partial' ? 'timeout' : result.status
  return { outcome, nodes: result.visitedNodes, seconds: cpuSeconds() - started }
}

/** @returns {Promise<void>} */
async function main () {
  const file = process.argv[2]
  /** @type {Query[]} */
  const queries = JSON.parse(fs.readFileSync(file, 'utf8')).queries
  // The reader opens a region for writing, so it is given a copy.
  const scratch = fs.mkdtempSync(path.join(require('node:os').tmpdir(), 'mineflayer-'))
  const worlds = new Map()
  for (const name of new Set(queries.map(query => query.world))) {
    const copy = path.join(scratch, name)
    fs.mkdirSync(path.dirname(copy), { recursive: true })
    fs.writeFileSync(copy, fs.readFileSync(path.join(path.dirname(file), name)))
    worlds.set(name, await load(copy))
  }
  fs.rmSync(scratch, { recursive: true })

  const run = (/** @type {Query} */ query) => search(worlds.get(query.world), query)
  // This warms up the compiler.
  for (let round = 0; round < 3; round++) queries.slice(0, 20).forEach(run)
  for (const query of queries) {
    const answers = [run(query)]
    if (answers[0].seconds < REPEAT_SECONDS) answers.push(run(query), run(query))
    console.log(JSON.stringify(answers.reduce((a, b) => b.seconds < a.seconds ? b : a)))
  }
}

main()
