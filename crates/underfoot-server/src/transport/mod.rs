//! The ways in: standard input, HTTP and WebSocket.

mod frames;
mod gate;
mod http;
mod intake;
mod listener;
mod session;
mod site;
mod socket;
mod stdio;
mod websocket;

pub(crate) use gate::Gate;
pub(crate) use listener::serve_http;
pub(crate) use stdio::serve_stdio;
