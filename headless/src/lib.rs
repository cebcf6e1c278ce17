pub mod geometry;
pub mod layout;
pub mod paint;
pub mod style;
pub mod text;
pub mod tree;
