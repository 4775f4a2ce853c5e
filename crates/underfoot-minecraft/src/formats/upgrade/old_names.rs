//! The names and properties that blocks had up to 1.12, in structures and early schematics.

use std::collections::BTreeSet;

use super::State;
use super::numbered::{self, TABLE};

/// The first data version with the names of 1.13.
const FIRST_NEW_VERSION: i32 = 1451;

/// The properties that have become part of a name, or have other values now. Each is some blocks, a
/// key, and its values in the order of the block's data. `-` holds the place of any other.
const VARIANTS: &[(&str, &str, &str)] = &[
    ("anvil", "damage", "0 - - - 1 - - - 2"),
    (
        "brown_mushroom_block red_mushroom_block",
        "variant",
        "- - - - - - - - - - stem - - - all_outside all_stem",
    ),
    (
        "carpet concrete concrete_powder stained_glass stained_glass_pane stained_hardened_clay wool",
        "color",
        COLOURS,
    ),
    ("cobblestone_wall", "variant", "cobblestone mossy_cobblestone"),
    ("dirt", "variant", "dirt coarse_dirt podzol"),
    ("double_plant", "variant", "sunflower syringa double_grass double_fern double_rose paeonia"),
    ("double_stone_slab double_stone_slab2", "seamless", "false - - - - - - - true"),
    ("double_stone_slab stone_slab", "variant", STONE_SLABS),
    ("double_wooden_slab leaves log planks wooden_slab", "variant", WOODS),
    ("leaves2 log2", "variant", "acacia dark_oak"),
    ("lever", "facing", "down_x east west south north up_z up_x down_z"),
    ("log log2", "axis", "- - - - - - - - - - - - none"),
    (
        "monster_egg",
        "variant",
        "stone cobblestone stone_brick mossy_brick cracked_brick chiseled_brick",
    ),
    ("prismarine", "variant", "prismarine prismarine_bricks dark_prismarine"),
    ("quartz_block", "variant", "default chiseled lines_y lines_x lines_z"),
    ("red_flower", "type", FLOWERS),
    ("red_sandstone", "type", "red_sandstone chiseled_red_sandstone smooth_red_sandstone"),
    ("redstone_torch torch unlit_redstone_torch", "facing", "- east west south north up"),
    ("sand", "variant", "sand red_sand"),
    ("sandstone", "type", "sandstone chiseled_sandstone smooth_sandstone"),
    ("sapling", "type", WOODS),
    ("skull", "facing", "down up north south west east"),
    ("sponge", "wet", "false true"),
    (
        "stone",
        "variant",
        "stone granite smooth_granite diorite smooth_diorite andesite smooth_andesite",
    ),
    ("stone_button wooden_button", "facing", "down east west south north up"),
    ("stonebrick", "variant", "stonebrick mossy_stonebrick cracked_stonebrick chiseled_stonebrick"),
    ("tallgrass", "type", "dead_bush tall_grass fern"),
];
const COLOURS: &str = "white orange magenta light_blue yellow lime pink gray silver cyan purple \
                       blue brown green red black";
const FLOWERS: &str = "poppy blue_orchid allium houstonia red_tulip orange_tulip white_tulip \
                       pink_tulip oxeye_daisy";
const STONE_SLABS: &str =
    "stone sandstone wood_old cobblestone brick stone_brick nether_brick quartz";
const WOODS: &str = "oak spruce birch jungle acacia dark_oak";

/// Whether a palette has the old names. Tools write new files with an old version, so one name that
/// only 1.13 has outweighs it. With no version, all names must be old, and some state cannot be new.
pub(in crate::formats) fn are_old(data_version: Option<i32>, states: &[String]) -> bool {
    if data_version.is_some_and(|version| version >= FIRST_NEW_VERSION) {
        return false;
    }
    let mut states = states.iter().map(|it| State::parse(it)).filter(|it| !it.name.contains(':'));
    let new: BTreeSet<_> = TABLE.states.values().filter_map(|it| it.split('[').next()).collect();
    let is_old = |state: &State| TABLE.numbers.contains_key(&*state.name);
    if data_version.is_some() {
        return states.all(|state| is_old(&state) || !new.contains(&*state.name));
    }
    let is_kept = |name: &str| new.contains(name) || name == "pumpkin";
    states.clone().all(|state| is_old(&state))
        && states.any(|state| !is_kept(&state.name) || state.get("variant").is_some())
}

/// The state that 1.13 makes of an old one. A block that the game never had stays as it is.
pub(in crate::formats) fn upgrade(text: &str) -> String {
    let mut old = State::parse(text);
    let Some(number) = TABLE.numbers.get(&*old.name) else { return text.to_owned() };
    let mut data = 0;
    for (_, key, values) in VARIANTS.iter().filter(|it| it.0.split(' ').any(|it| it == old.name)) {
        if let Some(place) = values.split(' ').position(|value| old.get(key) == Some(value)) {
            data |= place as u16;
            old.properties.remove(*key);
        }
    }
    let mut new = numbered::state(number << 4 | data);
    for (key, value) in old.properties {
        let key = if key == "half" && new.name.ends_with("_slab") { "type" } else { &key };
        if let Some(kept) = new.properties.get_mut(key) {
            *kept = value;
        }
    }
    new.to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_name_outweighs_an_old_version() {
        let beside_stairs = |other: &str| ["minecraft:stone_stairs".to_owned(), other.to_owned()];
        assert!(are_old(Some(1343), &beside_stairs("minecraft:fence")));
        assert!(are_old(Some(1343), &beside_stairs("mod:oak_fence")));
        assert!(!are_old(Some(1343), &beside_stairs("minecraft:oak_fence")));
    }
}
