//! Buildings from before 1.13, and Bedrock's.

use super::*;

/// A legacy schematic of one layer, or of one column, from rows of numbers and data.
fn schematic([width, height, length]: [i32; 3], blocks: &[(u8, u8)]) -> Reading {
    let (ids, data): (Vec<_>, Vec<_>) = blocks.iter().copied().unzip();
    let [width, height, length] =
        [("Width", int(width)), ("Height", int(height)), ("Length", int(length))];
    let root = compound([width, height, length, ("Blocks", bytes(&ids)), ("Data", bytes(&data))]);
    open(&document(&root)).unwrap()
}

fn property<'a>(reading: &'a Reading, at: [i32; 3], key: &str) -> &'a str {
    reading.terrain.block(at.into()).unwrap().property(key).unwrap()
}

#[test]
fn data_chooses_the_name_and_the_properties() {
    let reading = schematic([1, 5, 1], &[(35, 14), (126, 10), (65, 4), (50, 0), (253, 0)]);
    let expected = "red_wool birch_slab[type=top] ladder[facing=west] torch numbered:253";
    assert_eq!(blocks_at(&reading, &[0, 1, 2, 3, 4].map(|y| [0, y, 0])), expected);
}

#[test]
fn the_halves_of_a_door_and_of_a_plant_agree() {
    let reading = schematic([1, 4, 1], &[(64, 6), (64, 8), (175, 4), (175, 10)]);
    let door =
        |half| format!("oak_door[facing=west,half={half},hinge=left,open=true,powered=false]");
    let expected = format!("{} {} rose_bush[half=upper]", door("lower"), door("upper"));
    assert_eq!(blocks_at(&reading, &[0, 1, 3].map(|y| [0, y, 0])), expected);
}

#[test]
fn fences_panes_and_walls_join_what_the_game_joins_them_to() {
    let [fence, pane, wall] = [85, 102, 139].map(|id| (id, 0));
    // Each neighbour lies to the east. A gate's data 0 faces south, and stairs' 1 faces west.
    let cases = [
        (fence, (188, 0), "true"),
        (fence, (113, 0), "false"),
        (fence, (1, 0), "true"),
        (fence, (18, 0), "false"),
        (fence, (107, 0), "true"),
        (fence, (107, 1), "false"),
        (fence, (53, 1), "true"),
        (fence, (53, 0), "false"),
        (fence, (44, 0), "false"),
        (fence, (43, 0), "true"),
        (fence, pane, "false"),
        (pane, (101, 0), "true"),
        (pane, (107, 0), "false"),
        (wall, pane, "low"),
        (wall, fence, "none"),
    ];
    for (block, neighbour, arm) in cases {
        let reading = schematic([2, 1, 1], &[block, neighbour]);
        assert_eq!(property(&reading, [0, 0, 0], "east"), arm, "{block:?} {neighbour:?}");
    }
    let row = schematic([3, 1, 1], &[wall; 3]);
    assert_eq!([0, 1].map(|x| property(&row, [x, 0, 0], "up")), ["true", "false"]);
}

#[test]
fn stairs_turn_corners() {
    let [east, south, north] = [0, 2, 3].map(|data| (53, data));
    for (row, x, shape) in [
        ([east, north], 0, "outer_left"),
        ([east, south], 0, "outer_right"),
        ([north, east], 1, "inner_left"),
        ([east, east], 0, "straight"),
        ([east, (53, 7)], 0, "straight"),
    ] {
        assert_eq!(property(&schematic([2, 1, 1], &row), [x, 0, 0], "shape"), shape, "{row:?}");
    }
}

/// A row of blocks with no version. The last has a state beyond the palette.
pub(super) fn old_structure() -> Nbt {
    let state = |name, [first, second]: [(&str, &str); 2]| {
        let properties = compound([(first.0, text(first.1)), (second.0, text(second.1))]);
        compound([("Name", text(name)), ("Properties", properties)])
    };
    let palette = list([
        state("minecraft:wooden_slab", [("half", "top"), ("variant", "birch")]),
        state("minecraft:log", [("axis", "x"), ("variant", "spruce")]),
        state("minecraft:fence", [("east", "false"), ("west", "false")]),
        compound([("Name", text("minecraft:snow"))]),
    ]);
    let block = |x| compound([("pos", list([x, 0, 0].map(int))), ("state", int(x))]);
    let size = ("size", list([5, 1, 1].map(int)));
    compound([size, ("palette", palette), ("blocks", list((0..5).map(block)))])
}

#[test]
fn a_structure_with_old_names_is_upgraded() {
    let reading = open(&document(&old_structure())).unwrap();
    let expected = "birch_slab[type=top] spruce_log[axis=x] \
                    oak_fence[east=true,north=false,south=false,west=true] snow_block air";
    assert_eq!(blocks_at(&reading, &[0, 1, 2, 3, 4].map(|x| [x, 0, 0])), expected);
}

/// 2 × 1 × 2 blocks, in little-endian NBT.
pub(super) fn mcstructure() -> Vec<u8> {
    let int = |number: i32| Nbt(3, number.to_le_bytes().into());
    let text = |text: &str| Nbt(8, [&(text.len() as u16).to_le_bytes(), text.as_bytes()].concat());
    let list = |items: &[Nbt]| {
        let head = [items[0].0].into_iter().chain(int(items.len() as i32).1);
        Nbt(9, head.chain(items.iter().flat_map(|item| item.1.clone())).collect())
    };
    let compound = |tags: &[(&str, Nbt)]| {
        let named = |(name, tag): &(&str, Nbt)| [vec![tag.0], text(name).1, tag.1.clone()].concat();
        Nbt(10, tags.iter().flat_map(named).chain([0]).collect())
    };
    let state =
        |name, states: &[_]| compound(&[("name", text(name)), ("states", compound(states))]);
    let palette = list(&[
        state("minecraft:wool", &[("color", text("silver"))]),
        state("minecraft:snow_layer", &[("covered_bit", Nbt(1, vec![0])), ("height", int(2))]),
        state("minecraft:glass_pane", &[]),
        state("minecraft:flowing_water", &[("liquid_depth", int(0))]),
    ]);
    let layers = list(&[[0, 1, 2, -1], [-1, -1, 3, -1]].map(|layer| list(&layer.map(int))));
    let palette = compound(&[("default", compound(&[("block_palette", palette)]))]);
    let structure = compound(&[("block_indices", layers), ("palette", palette)]);
    document(&compound(&[("size", list(&[2, 1, 2].map(int))), ("structure", structure)]))
}

#[test]
fn bedrocks_blocks_take_javas_names_and_their_water() {
    let cells = [[0, 0, 0], [0, 0, 1], [1, 0, 0], [1, 0, 1]];
    let expected = "light_gray_wool snow[layers=3] \
                    glass_pane[east=false,north=false,south=false,waterlogged=true,west=true] air";
    assert_eq!(blocks_at(&open(&mcstructure()).unwrap(), &cells), expected);
}
