//! A running hub: its settings, its routes, the dashboard's API, HTTPS for a team and mDNS.

pub mod dashboard;
pub mod flows;
pub mod mdns;
mod metrics;
mod server;
mod services;
pub mod settings;
pub mod snippets;
pub mod status;
pub mod stores;
pub mod team;
mod web_sdk;

pub use server::Server;
pub use services::Services;
