"""Decision trees. ID3, C4.5 and CART grow alike, and differ in how they split and prune."""
