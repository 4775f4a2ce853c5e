pub(crate) static ALL: &[crate::kind::TiledKind] = &[];
