//! What a renderer needs: where the eye is, and how it projects.

pub(crate) mod frustum;
pub(crate) mod lens;
pub(crate) mod marker;
pub(crate) mod pose;
pub(crate) mod render;
pub(crate) mod stereo;
pub(crate) mod viewport;
