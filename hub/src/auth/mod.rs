//! Who is calling: tokens, the identities behind them, and the middleware that checks them.

mod authenticator;
mod identity;
mod jwt;
mod layer;
mod refusal;
mod throttle;
mod tokens;

pub use authenticator::{Auth, REFRESH_INTERVAL};
pub use identity::*;
pub use jwt::role_claimed_by;
pub use layer::{bearer, require_bearer, require_link_token};
pub use refusal::Refusal;
pub use tokens::{NewToken, TokenError, Tokens};

pub use crate::store::tokens::{TokenKind, TokenRecord};
