"""Everything that touches the watched folders. It only ever reads them."""
