//! How far a project's engine trusts a viewer.

use uihub_access::Identity;
use uihub_protocol::Consent;
use uihub_relay::router::Project;

/// What an engine shows one of these, it shows the later ones too.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Guest,
    /// The user of the hub's machine. Only the engine knows whether that is its owner.
    Local,
    /// The project joined with this very token.
    Member,
}

impl Standing {
    pub fn of(identity: &Identity, project: &Project) -> Self {
        match () {
            () if identity.is_member_of(&project.joined_by) => Self::Member,
            () if identity.local => Self::Local,
            () => Self::Guest,
        }
    }

    /// Whether the hub can tell, without asking, that the engine would refuse.
    pub fn is_shut_out_of(self, project: &Project) -> bool {
        project.status.paused || self == Self::Guest && project.status.consent == Consent::Off
    }
}
