//! The colours of blocks, types of cell and moves.

use underfoot_core::draw::{Canvas, Colour};

use super::columns::{ColumnView, Columns};
use crate::block::{Block, Shape, Traits};
use crate::profile::{PathType, Profile};
use crate::rule::moves::Move;
use crate::rule::{MoveAbilities, Rule};
use crate::terrain::Terrain;

const WATER: Colour = Colour::rgb(0x4f_8f_d6);
const FIRE: Colour = Colour::rgb(0xe8_4a_1f);
const HAZARD: Colour = Colour::rgb(0xa8_3a_8c);
const DOOR: Colour = Colour::rgb(0x8a_4b_1f);
const LADDER: Colour = Colour::rgb(0xd9_b3_3c);
const FENCE: Colour = Colour::rgb(0x5a_40_2a);
pub(super) const CUT: Colour = Colour::rgb(0x3a_3d_44);
const UNREACHED: Colour = Colour::rgb(0x2a_26_3d);
const WHITE: Colour = Colour::rgb(0xff_ff_ff);
const HEIGHTS: Colour = Colour::rgb(0xff_f0_cc);
const STONE: Colour = Colour::rgb(0xa6_a6_a2);

/// Blocks that matter to a creature have one colour in every game.
const BY_TRAIT: [(Traits, Colour, &str); 8] = [
    (Traits::LAVA, FIRE, "fire or lava"),
    (Traits::FIRE, FIRE, "fire or lava"),
    (Traits::HARMFUL, HAZARD, "other hazard"),
    (Traits::CLOSED_DOOR, DOOR, "door"),
    (Traits::OPEN_DOOR, DOOR, "door"),
    (Traits::TALL, FENCE, "fence"),
    (Traits::CLIMBABLE, LADDER, "climbable"),
    (Traits::WATER, WATER, "water"),
];

/// The rest are guessed from the words that most games' names for them hold.
const BY_WORD: [(&[&str], Colour); 7] = [
    (&["leaves", "leaf"], Colour::rgb(0x4c_7d_45)),
    (&["grass", "moss", "turf"], Colour::rgb(0x9c_c2_78)),
    (&["snow", "ice", "white", "quartz"], Colour::rgb(0xe9_ee_f2)),
    (&["sand"], Colour::rgb(0xe0_d2_a0)),
    (&["dirt", "mud", "soil", "podzol", "farm"], Colour::rgb(0xa3_84_62)),
    (&["log", "wood", "plank", "oak"], Colour::rgb(0xb8_93_5a)),
    (&["stone", "rock", "slate", "gravel", "ore"], STONE),
];

pub(super) fn of_block(block: Option<&Block>, shape: Shape) -> (Colour, Option<&'static str>) {
    if let Some([red, green, blue]) = block.and_then(Block::colour) {
        return (Colour::rgb(u32::from_be_bytes([0, red, green, blue])), None);
    }
    let name = block.map_or("", Block::name);
    if let Some(&(_, colour, meaning)) = BY_TRAIT.iter().find(|row| shape.is(row.0)) {
        return (colour, Some(meaning));
    }
    let own = name.split_once(':').map_or(name, |(_, own)| own);
    let guess = BY_WORD.iter().find(|(words, _)| words.iter().any(|word| own.contains(word)));
    let tinted = || {
        let [red, green, blue, ..] = *blake3::hash(name.as_bytes()).as_bytes();
        STONE.mix(Colour::rgb(u32::from_be_bytes([0, red, green, blue])), 0.3)
    };
    (guess.map_or_else(tinted, |row| row.1), None)
}

/// Lighter above the ground and darker below it, by less and less with each layer.
fn at_height(colour: Colour, above_ground: f64) -> Colour {
    let share = above_ground / (above_ground.abs() + 4.0);
    if share > 0.0 {
        colour.mix(HEIGHTS, share * 0.7)
    } else {
        colour.mix(Colour::INK, -share * 0.3)
    }
}

/// Blocks in their colours, tinted by height and lit from the north-west. Returns the legend.
pub(super) fn paint_terrain(
    terrain: &Terrain,
    columns: &Columns,
    column_views: &[ColumnView],
    ground: Option<i32>,
    paints: &mut [Colour],
) -> Vec<(Colour, String)> {
    let (mut legend, mut cut_at) = (Vec::new(), None);
    let palette = terrain.palette();
    let mut known = vec![None; palette.id_bound()];
    let height = |column_view: &ColumnView| {
        let (cell, id) = column_view.block?;
        Some(f64::from(cell.y) + f64::from(palette.shape(id).high) / 16.0)
    };
    for (index, (column_view, paint)) in column_views.iter().zip(paints).enumerate() {
        let Some((cell, id)) = column_view.block else { continue };
        if column_view.is_cut {
            (*paint, cut_at) = (CUT, Some(cell.y));
            continue;
        }
        let (colour, is_in_legend) = *known[id.index()].get_or_insert_with(|| {
            let (colour, meaning) = of_block(palette.block(id), palette.shape(id));
            legend.extend(meaning.map(|meaning| (colour, meaning.to_owned())));
            (colour, meaning.is_some())
        });
        let ground = ground.filter(|_| !is_in_legend);
        let colour = ground.map_or(colour, |y| at_height(colour, f64::from(cell.y) - f64::from(y)));
        let width = columns.counts[0];
        let toward_light = [(index % width > 0).then(|| index - 1), index.checked_sub(width)];
        let rises = toward_light
            .into_iter()
            .filter_map(|it| Some(height(column_view)? - height(&column_views[it?])?));
        let slope = (rises.sum::<f64>() / f64::from(columns.stride)).clamp(-3.0, 3.0);
        *paint = colour.mix(if slope > 0.0 { WHITE } else { Colour::INK }, slope.abs() * 0.11);
    }
    legend.extend(cut_at.map(|y| (CUT, format!("solid at y = {y}"))));
    legend
}

pub(super) fn paint_types(
    terrain: &Terrain,
    profile: &Profile,
    column_views: &[ColumnView],
    paints: &mut [Colour],
    canvas: &mut Canvas,
) {
    let (mut seen, abilities) = ([false; PathType::ALL.len()], MoveAbilities::new(profile));
    let mut rule = Rule::new(terrain, &abilities);
    for (column_view, paint) in column_views.iter().zip(paints).filter(|(it, _)| it.block.is_some())
    {
        let site = column_view.place.map(|place| rule.site(place));
        let path_type = site.map_or(PathType::Blocked, |site| site.path_type);
        seen[path_type as usize] = true;
        *paint = paint.mix(of_type(path_type), 0.8).alpha(u8::MAX);
    }
    for path_type in PathType::ALL.into_iter().filter(|&it| seen[it as usize]) {
        let meaning = match profile.malus_of(path_type).cost() {
            Some(0) => path_type.to_string(),
            Some(cost) => format!("{path_type} +{cost}"),
            None => format!("{path_type}, impassable"),
        };
        canvas.legend(of_type(path_type), &meaning);
    }
}

/// Shades what is out of reach, and leaves the rest as it is.
pub(super) fn paint_reach(column_views: &[ColumnView], paints: &mut [Colour], canvas: &mut Canvas) {
    for (column_view, paint) in column_views.iter().zip(paints) {
        let Some(is_reached) = column_view.is_reached else { continue };
        if *paint == Colour::CLEAR {
            *paint = WHITE;
        }
        if !is_reached && !column_view.is_cut {
            canvas.legend(STONE.mix(UNREACHED, 0.6), "shaded: out of reach");
            *paint = paint.mix(UNREACHED, 0.6);
        }
    }
}

fn of_type(path_type: PathType) -> Colour {
    match path_type {
        PathType::Unloaded | PathType::Blocked => CUT,
        PathType::HazardFluid => Colour::rgb(0xb3_1b_1b),
        PathType::DamageFire => FIRE,
        PathType::DamageOther => HAZARD,
        PathType::DoorClosed => DOOR,
        PathType::Water => WATER,
        PathType::Climbable => LADDER,
        PathType::Open => Colour::rgb(0xd8_e6_f0),
        PathType::DangerFire => Colour::rgb(0xf7_b0_7c),
        PathType::DangerOther => Colour::rgb(0xe3_a8_d4),
        PathType::DoorOpen => Colour::rgb(0xc9_9a_6e),
        PathType::WaterShallow => Colour::rgb(0x9f_d4_ec),
        PathType::Slow => Colour::rgb(0x85_7a_52),
        PathType::Walkable => Colour::rgb(0xc4_e0_b0),
    }
}

/// A move's colour, and what the legend calls it.
pub(super) fn of_move(kind: Move) -> (Colour, &'static str) {
    match kind {
        Move::Walk | Move::Diagonal | Move::Step => (Colour::ROUTE, "walk"),
        Move::Jump | Move::Leave => (Colour::rgb(0xc9_18_3c), "jump"),
        Move::Drop => (Colour::rgb(0x70_3c_c8), "drop"),
        Move::Gap => (Colour::rgb(0xf0_3e_c0), "gap jump"),
        Move::Climb => (Colour::rgb(0x9a_7b_00), "climb"),
        Move::Swim => (Colour::rgb(0x10_3f_b8), "swim"),
        Move::Fly => (Colour::rgb(0x00_9d_b5), "fly"),
        Move::Dig => (Colour::INK, "dig"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ground_keeps_its_colour_and_each_other_level_has_its_own() {
        let tints = [-4.0, -1.0, 0.0, 1.0, 4.0].map(|rise| at_height(STONE, rise));
        assert_eq!(tints[2], STONE);
        assert!(tints.windows(2).all(|pair| pair[0] != pair[1]), "{tints:?}");
    }
}
