//! What sets each stock camera apart.

mod aim;
mod follow;
mod simple;
