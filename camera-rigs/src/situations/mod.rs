//! Cameras for what has just happened to the subject.

mod death;
mod edge;

pub(crate) use death::death;
pub(crate) use edge::edge;
