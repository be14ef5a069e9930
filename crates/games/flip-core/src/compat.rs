//! What the first release's users rely on.

use boardgame::Reason;

/// The names that the [`endings`](crate::endings) had then.
pub(crate) const REASONS: &[Reason] = &[Reason::Count];
