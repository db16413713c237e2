//! What corresponds to what.
