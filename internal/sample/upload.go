package sample

import (
	"bytes"
	"image"
	"image/png"

	"sentinel/internal/tree"
)

const textUpload, pictureUpload = "sample.txt", "sample.png"

func uploadFor(name string) string {
	if mentions(snake(name), "image images img avatar photo picture logo icon 图片 头像 照片") {
		return pictureUpload
	}
	return textUpload
}

func picture() []byte {
	var content bytes.Buffer
	_ = png.Encode(&content, image.NewGray(image.Rect(0, 0, 16, 16))) // a buffer takes any write
	return content.Bytes()
}

func isUpload(value *tree.Node) bool {
	name := textOf(value.Get("file"))
	return len(value.Members) == 1 && (name == textUpload || name == pictureUpload)
}

// Files returns the content of each file that the request uploads, by name. They belong beside the case file.
func (r Request) Files() map[string][]byte {
	files := map[string][]byte{}
	r.Body.Walk(func(n *tree.Node) {
		switch {
		case !isUpload(n) || encodingOf(r.MediaType) != asParts:
		case n.Get("file").Text == pictureUpload:
			files[pictureUpload] = picture()
		default:
			files[textUpload] = []byte("A sample file.\n")
		}
	})
	return files
}
