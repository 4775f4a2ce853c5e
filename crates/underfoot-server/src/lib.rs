//! A JSON-RPC server for any Underfoot world.
