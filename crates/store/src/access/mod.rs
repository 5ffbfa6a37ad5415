//! Who may get in: programs with `keys`, and people as `users` with `sessions`.

mod keys;
mod sessions;
mod users;

pub use keys::ApiKey;
pub use sessions::Session;
pub use users::User;
