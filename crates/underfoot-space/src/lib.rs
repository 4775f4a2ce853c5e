//! Ships in a sector galaxy whose edge wraps or repels.
