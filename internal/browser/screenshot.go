package browser

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"slices"

	"github.com/chromedp/cdproto/page"

	"sentinel/internal/chromium"
)

type piece struct {
	Text   string `json:"text"`
	Secret bool   `json:"secret"`
	Box    struct {
		Left   float64 `json:"left"`
		Top    float64 `json:"top"`
		Right  float64 `json:"right"`
		Bottom float64 `json:"bottom"`
	} `json:"box"`
}

// Screenshot returns the current tab as a PNG. Fields that were filled with a secret, and any text that IsSecret
// says holds one, are painted over; if the page cannot say where they are, there is no screenshot.
func (s *Session) Screenshot(ctx context.Context) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, unresponsive)
	defer cancel()
	t := s.begin(ctx, 0)
	top, err := t.top()
	if err != nil {
		return nil, err
	}
	before, err := t.secretAreas(top)
	if err != nil {
		return nil, err
	}
	shot, err := chromium.Call(ctx, top.tab.channel, page.CaptureScreenshot, page.CaptureScreenshotParams{Format: page.CaptureScreenshotFormatPng})
	if err != nil {
		return nil, err
	}
	// The picture was taken somewhere between the two looks.
	after, err := t.secretAreas(top)
	if err != nil || len(before)+len(after) == 0 {
		return shot.Data, err
	}
	return paintOver(shot.Data, slices.Concat(before, after))
}

func (t *task) secretAreas(top *frame) (areas []image.Rectangle, err error) {
	places, err := t.descend(place{frame: top})
	if err != nil {
		return nil, err
	}
	for _, where := range places {
		found, err := ask[struct {
			Pieces []piece `json:"pieces"`
		}](t, where.frame, "pieces", nil)
		if err != nil {
			return nil, err
		}
		for _, one := range found.Pieces {
			if !one.Secret && !t.options.IsSecret(one.Text) {
				continue
			}
			corners := []point{{one.Box.Left, one.Box.Top}, {one.Box.Right, one.Box.Bottom}}
			for f := where.frame; f.parent != nil; f = f.parent {
				if corners, err = ask[[]point](t, f.parent, "outOfFrame", map[string]any{"id": f.id, "points": corners}); err != nil {
					return nil, err
				}
			}
			areas = append(areas, image.Rect(int(corners[0].X), int(corners[0].Y), int(math.Ceil(corners[1].X)), int(math.Ceil(corners[1].Y))))
		}
	}
	return areas, nil
}

func painted(shot image.Image, areas []image.Rectangle) image.Image {
	canvas := image.NewRGBA(shot.Bounds())
	draw.Draw(canvas, canvas.Bounds(), shot, image.Point{}, draw.Src)
	for _, area := range areas {
		draw.Draw(canvas, area, image.NewUniform(color.Gray{Y: 0x55}), image.Point{}, draw.Src)
	}
	return canvas
}

func paintOver(encoded []byte, areas []image.Rectangle) ([]byte, error) {
	shot, err := png.Decode(bytes.NewReader(encoded))
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, painted(shot, areas))
	return out.Bytes(), err
}
