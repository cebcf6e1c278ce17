//! Whether the hub still has the key that its invites pin.

use anyhow::Result;
use uihub_access::{
    TokenKind, TokenRecord, Tokens,
    tls::{AUTHORITY_FILE, Certificate, key_file, stored_pin},
};
use uihub_state::time::now_ms;

use super::Team;

/// Stands for the pin of a key that was gone before the pin was recorded. No key has it.
const LOST: &str = "lost";

impl Team {
    /// The invites that would be valid, but pin a key that the hub does not have.
    pub fn void_invites(&self, tokens: &Tokens) -> Result<Vec<TokenRecord>> {
        let mut invites = tokens.list()?;
        invites.retain(|token| token.kind == TokenKind::Invite && token.is_valid_at(now_ms()));
        if invites.is_empty() || self.settings.public_url.is_some() {
            return Ok(Vec::new());
        }
        let present = self.present_pin()?;
        invites.retain(|invite| present.is_none() || (invite.pin.is_some() && invite.pin != present));
        Ok(invites)
    }

    /// What is wrong and how to mend it, if any invite is void.
    pub fn void_invites_warning(&self, tokens: &Tokens) -> Result<Option<String>> {
        let names: Vec<String> = self.void_invites(tokens)?.into_iter().map(|invite| invite.name).collect();
        let key = match self.settings.lan.own_certificate() {
            Some((_, key)) => key.to_owned(),
            None => self.state.file(key_file(self.settings.lan.key_type)),
        };
        let fault = if key.exists() { "is not the key that they pin" } else { "is missing" };
        Ok((!names.is_empty()).then(|| {
            format!(
                "these invites are void, since {} {fault}: {}. Restore the old key, or revoke them and send \
                 new ones",
                key.display(),
                names.join(", ")
            )
        }))
    }

    /// Gives the invites that have no recorded pin the present one. It comes before anything that
    /// would make a key in place of a missing one.
    pub fn record_pins(&self, tokens: &Tokens) -> Result<()> {
        let lacks_pin = |token: &TokenRecord| token.kind == TokenKind::Invite && token.pin.is_none();
        if self.settings.public_url.is_none() && tokens.list()?.iter().any(lacks_pin) {
            tokens.record_missing_pins(self.present_pin()?.as_deref().unwrap_or(LOST))?;
        }
        Ok(())
    }

    /// The generated keys that a hub which has served the LAN ought to have, and has not.
    pub fn missing_key_files(&self) -> Vec<&'static str> {
        let lan = &self.settings.lan;
        let is_needed = lan.enabled && lan.own_certificate().is_none();
        let files = [key_file(lan.key_type), AUTHORITY_FILE].into_iter();
        files.filter(|file| is_needed && !self.state.file(file).exists()).collect()
    }

    /// Unlike [`Team::ca_pem`], it makes none.
    pub fn has_authority(&self) -> bool {
        self.state.file(AUTHORITY_FILE).exists()
    }

    /// Unlike [`Team::certificate`], it makes no key.
    fn present_pin(&self) -> Result<Option<String>> {
        match self.settings.lan.own_certificate() {
            Some((chain, key)) => Certificate::read(chain, key)?.pin().map(Some),
            None => stored_pin(&self.state, self.settings.lan.key_type),
        }
    }
}
