package sentence

type mark uint16

func bitOf(word string) uint8 { return uint8(len(word)) }
