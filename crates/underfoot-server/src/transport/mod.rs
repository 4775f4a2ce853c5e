//! The transports: standard input, HTTP and WebSocket.
//!
//! A new HTTP route goes in `http`. A new transport with lasting connections implements
//! `session::Connection`. None of them parses JSON-RPC, which is left to `rpc`.

mod access_control;
mod frames;
mod http;
mod inbound;
mod listener;
mod permit;
mod prometheus;
mod session;
mod site;
mod socket;
mod stdio;
mod websocket;

pub(crate) use access_control::AccessControl;
pub(crate) use listener::serve_http;
pub(crate) use stdio::serve_stdio;
