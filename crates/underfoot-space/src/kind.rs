//! How a galaxy plugs into the engine.

use underfoot_core::kind::{Demo, Flag, Kind, Options, Query, Source};
use underfoot_core::{Clock, Host, Hosted, LoadError, World, manifest};

use crate::demo;
use crate::refusal::Refusal;
use crate::settings::Settings;
use crate::world::SpaceWorld;

/// The `space` kind of world.
pub static KIND: &dyn Kind = &SpaceKind;

struct SpaceKind;

impl Kind for SpaceKind {
    fn name(&self) -> &'static str {
        SpaceWorld::KIND
    }

    #[cfg(feature = "galactic-empire")]
    fn recognises(&self, source: &Source) -> bool {
        crate::formats::option_file::recognises(source)
    }

    #[cfg(not(feature = "galactic-empire"))]
    fn recognises(&self, _: &Source) -> bool {
        false
    }

    fn formats(&self) -> Vec<&'static str> {
        if cfg!(feature = "galactic-empire") {
            vec!["Galactic Empire's MBMGEMSG.MSG"]
        } else {
            Vec::new()
        }
    }

    fn open(&self, source: &Source, _: &Options) -> Result<Box<dyn Host>, LoadError> {
        Ok(Hosted::running(SpaceWorld::new(Settings::from_source(source)?)?))
    }

    fn template(&self) -> Vec<(&'static str, Vec<u8>)> {
        vec![(manifest::FILE_NAME, include_bytes!("formats/template.toml").to_vec())]
    }

    fn demo(&self, clock: Clock<'_>) -> Result<Demo, LoadError> {
        demo::run(clock)
    }

    fn flags(&self) -> &'static [Flag] {
        &[Flag {
            name: "speed",
            value: Some("SPEED"),
            help: "The cruising speed, 1 to 255000; warp 1 is 1000 [default: 10000]",
            commands: &["route"],
        }]
    }

    fn complete_query(&self, query: &mut Query, options: &Options) -> Result<(), LoadError> {
        if let Some(speed) = options.parse::<f64>("speed")? {
            let speed = Refusal::unless_within("--speed", speed, &crate::route::CRUISING_SPEEDS)?;
            query.entry("speed").or_insert_with(|| speed.into());
        }
        Ok(())
    }
}
