package hdf5

import (
	"encoding/binary"
	"math/bits"
)

// lookup3 is Bob Jenkins's hash of that name, with which HDF5 guards its newer structures.
func lookup3(data []byte) uint32 {
	seed := 0xdeadbeef + uint32(len(data))
	a, b, c := seed, seed, seed
	add := func(block []byte) {
		a += binary.LittleEndian.Uint32(block)
		b += binary.LittleEndian.Uint32(block[4:])
		c += binary.LittleEndian.Uint32(block[8:])
	}
	for ; len(data) > 12; data = data[12:] {
		add(data)
		for _, turn := range [...]int{4, 6, 8, 16, 19, 4} {
			a, b, c = b, c+b, (a-c)^bits.RotateLeft32(c, turn)
		}
	}
	if len(data) == 0 {
		return c
	}
	var last [12]byte
	copy(last[:], data)
	add(last[:])
	for _, turn := range [...]int{14, 11, 25, 16, 4, 14, 24} {
		a, b, c = b, (c^b)-bits.RotateLeft32(b, turn), a
	}
	return b
}

// fletcher32Matches checks data against its stored checksum, in whose halves 0 and 65535 are one value.
func fletcher32Matches(data []byte, stored int) bool {
	const modulus = 65535
	sum, sumOfSums := 0, 0
	for i := 0; i < len(data); i += 2 {
		word := int(data[i]) << 8
		if i+1 < len(data) {
			word |= int(data[i+1])
		}
		sum = (sum + word) % modulus
		sumOfSums = (sumOfSums + sum) % modulus
	}
	return sum == (stored&0xffff)%modulus && sumOfSums == (stored>>16)%modulus
}
