//! The error for one object's markup.

/// A mistake in an object's markup: a message of this module's, or the rig's own refusal. It is
/// only ever displayed, after the object's name.
pub(super) type MarkupError = Box<dyn std::error::Error>;
