//! Opening and closing a world.

use std::ffi::c_char;
use std::num::NonZeroUsize;

use underfoot_engine::{CallError, Engine, Files, OpenOptions, TerrainArray, Threads};

use crate::arguments::{items, required, text};
use crate::error::{NOT_OPENED, guard};
use crate::world::World;

#[repr(C)]
struct File {
    path: *const c_char,
    bytes: *const u8,
    length: usize,
}

#[repr(C)]
struct Flag {
    name: *const c_char,
    value: *const c_char,
}

#[repr(C)]
struct Terrain {
    size: *const u32,
    axis_count: usize,
    cells: *const u16,
    cell_count: usize,
    palette: *const *const c_char,
    palette_count: usize,
}

#[repr(C)]
struct Options<'a> {
    files: *const File,
    file_count: usize,
    flags: *const Flag,
    flag_count: usize,
    terrain: Option<&'a Terrain>,
    threads: usize,
}

fn not_opened(cause: impl std::fmt::Display) -> CallError {
    CallError::new(NOT_OPENED, cause)
}

impl Options<'_> {
    /// # Safety
    ///
    /// Every pointer in it keeps the header's terms.
    unsafe fn open(&self, path: &str) -> Result<Engine, CallError> {
        let mut options = OpenOptions::new();
        if let Some(count) = NonZeroUsize::new(self.threads) {
            options = options.threads(Threads::pool(count).map_err(not_opened)?);
        }
        // SAFETY: each pointer is read with the length that the header gives it.
        unsafe {
            for flag in items("flags", self.flags, self.flag_count)? {
                options = options.flag(text("flags", flag.name)?, text("flags", flag.value)?);
            }
            if self.file_count > 0 {
                let files = items("files", self.files, self.file_count)?.iter().map(|file| {
                    Ok((text("files", file.path)?, items("files", file.bytes, file.length)?))
                });
                options = options.files(files.collect::<Result<Files, CallError>>()?);
            }
            let Some(terrain) = self.terrain else { return options.open(path).map_err(not_opened) };
            let names = items("terrain", terrain.palette, terrain.palette_count)?.iter();
            let array = TerrainArray {
                size: items("terrain", terrain.size, terrain.axis_count)?,
                cells: items("terrain", terrain.cells, terrain.cell_count)?,
                palette: &names
                    .map(|&name| text("terrain", name))
                    .collect::<Result<Vec<_>, _>>()?,
            };
            options.open_with_terrain(path, &array).map_err(not_opened)
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn underfoot_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn underfoot_open(
    path: *const c_char,
    options: Option<&Options<'_>>,
    world: Option<&mut std::mem::MaybeUninit<Option<Box<World>>>>,
) -> i32 {
    guard(|| {
        let world = required("world", world)?.write(None);
        // SAFETY: the header asks for text.
        let path = unsafe { text("path", path) }?;
        let engine = match options {
            // SAFETY: the header's terms hold for the options too.
            Some(options) => unsafe { options.open(path) }?,
            None => Engine::open(path).map_err(not_opened)?,
        };
        *world = Some(Box::new(World::new(engine)));
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn underfoot_close(world: Option<Box<World>>) {
    guard(|| {
        drop(world);
        Ok(())
    });
}
