mod build;
mod inference;
mod plans;
mod previews;
mod tables;
