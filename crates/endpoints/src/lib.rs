//! The path of every call: connections, the checks on a request, `/mcp` for agents and `/link` for engines.

pub mod http;
pub mod link;
pub mod mcp;
pub mod proof;
