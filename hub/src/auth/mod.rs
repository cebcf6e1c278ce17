//! Who is calling: tokens, the identities behind them, and the middleware that checks them.

mod authenticator;
mod entry;
mod identity;
mod jwt;
mod layer;
mod new_token;
mod project_limit;
mod refusal;
mod throttle;
mod tokens;

pub use authenticator::{Auth, REFRESH_INTERVAL};
pub use identity::*;
pub use jwt::{proof_of, role_claimed_by, split_token};
pub use layer::{bearer, require_bearer, require_link_token, subprotocol_token};
pub use new_token::{DAY, Lifetime, NewToken};
pub use project_limit::is_project_id;
pub use refusal::Refusal;
pub use tokens::{TokenError, Tokens};

pub use crate::store::tokens::{Claim, TokenKind, TokenRecord};
