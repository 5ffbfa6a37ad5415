//! Tiny documents, and assertions on where their words and colours end up.
#![allow(clippy::unwrap_used)]

mod blocks;
mod breaks;
mod columns;
mod flex;
mod fonts;
mod generated;
mod grid;
mod harness;
mod lines;
mod no_lost_words;
mod paged;
mod pages;
mod painting;
mod phrases;
mod pictures;
mod positioned;
mod structure;
mod tables;
