//! Cameras for what has just happened to the subject.

mod death;
mod edge;
mod replay;

pub(crate) use death::death;
pub(crate) use edge::edge;
pub(crate) use replay::replay;
