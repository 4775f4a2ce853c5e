//! Audit, repair and routes for authored strategy maps.
