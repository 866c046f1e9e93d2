package hdf5

import "testing"

// The values are those that Bob Jenkins published with the hash.
func TestLookup3(t *testing.T) {
	for text, want := range map[string]uint32{"": 0xdeadbeef, "Four score and seven years ago": 0x17770551} {
		if got := lookup3([]byte(text)); got != want {
			t.Errorf("lookup3(%q) = %#x, want %#x", text, got, want)
		}
	}
}

func TestFletcher32(t *testing.T) {
	// The words 0x0102 and 0x0300 give the sums 0x0102 and 0x0402, which add up to 0x0504.
	if !fletcher32Matches([]byte{1, 2, 3}, 0x0504_0402) || fletcher32Matches([]byte{3, 2, 1}, 0x0504_0402) {
		t.Error("the checksum does not tell 1 2 3 from 3 2 1")
	}
}
