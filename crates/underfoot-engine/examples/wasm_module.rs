//! The engine as a WebAssembly module that imports nothing and needs no generated bindings.
//!
//! `cargo build -p underfoot-engine --example wasm_module --target wasm32-unknown-unknown`
//!
//! Bytes cross in one buffer. The caller makes room with `resize`, writes the input there and calls
//! a function, which leaves its output there.

#![expect(unsafe_code, reason = "exporting a function by name is unsafe; nothing else here is")]

use std::cell::RefCell;
use std::mem;

use serde::Deserialize;
use serde_json::json;
use serde_json::value::RawValue;
use underfoot_engine::Engine;

#[derive(Default)]
struct Module {
    buffer: Vec<u8>,
    files: Vec<(String, Vec<u8>)>,
    engine: Option<Engine>,
}

thread_local! {
    static MODULE: RefCell<Module> = RefCell::default();
}

#[derive(Deserialize)]
struct Request<'a> {
    method: String,
    #[serde(borrow)]
    params: &'a RawValue,
}

/// Sets the buffer's length, keeps what fits of its contents, and gives its address.
#[unsafe(no_mangle)]
pub extern "C" fn resize(length: usize) -> *mut u8 {
    MODULE.with_borrow_mut(|module| {
        module.buffer.resize(length, 0);
        module.buffer.as_mut_ptr()
    })
}

/// Adds a file. The buffer holds its path, of `path_length` bytes, and then its contents.
#[unsafe(no_mangle)]
pub extern "C" fn add_file(path_length: usize) {
    MODULE.with_borrow_mut(|Module { buffer, files, .. }| {
        let contents = buffer.split_off(path_length.min(buffer.len()));
        files.push((String::from_utf8_lossy(buffer).into_owned(), contents));
    });
}

/// Opens the world whose path is in the buffer. Gives the length of the error, or 0 if it opened.
#[unsafe(no_mangle)]
pub extern "C" fn open_world() -> usize {
    MODULE.with_borrow_mut(|Module { buffer, files, engine }| {
        let opened = Engine::from_files(mem::take(files), &*String::from_utf8_lossy(buffer));
        *buffer = opened.as_ref().err().map(ToString::to_string).unwrap_or_default().into_bytes();
        *engine = opened.ok();
        buffer.len()
    })
}

/// Makes the call in the buffer, which is JSON with `method` and `params`. Gives the length of the
/// reply, which has `result` or `error`.
#[unsafe(no_mangle)]
pub extern "C" fn call() -> usize {
    MODULE.with_borrow_mut(|Module { buffer, engine, .. }| {
        let failed = |message| json!({"error": {"message": message}}).to_string();
        *buffer = reply(engine.as_mut(), buffer).unwrap_or_else(failed).into_bytes();
        buffer.len()
    })
}

fn reply(engine: Option<&mut Engine>, request: &[u8]) -> Result<String, String> {
    let Request { method, params } =
        serde_json::from_slice(request).map_err(|it| it.to_string())?;
    Ok(match engine.ok_or("no world is open")?.call_json(&method, params.get()) {
        Ok(answer) => format!(r#"{{"result":{}}}"#, answer.json()),
        Err(error) => json!({"error": error}).to_string(),
    })
}
