package film

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"io"
	"math"
)

const (
	// GIFRateMax is the most frames a second that viewers show of a GIF: they
	// slow down any that is faster.
	GIFRateMax = 50

	gifHeaderBytes = 13
	gifLoop        = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	gifTrailer     = "\x3b"
)

// A gifEncoder has image/gif encode each frame as a file of its own, and joins
// their middles. Each frame has its own palette, whose entry 0 is transparent.
type gifEncoder struct {
	w       io.Writer
	film    *Film
	count   int
	scratch bytes.Buffer
	frame   *image.Paletted
	shown   []color.RGBA // What a viewer now shows at each pixel.
	colours quantiser
	// slack is the squared error that a pixel may take on to compress better.
	slack int
}

func newGIF(w io.Writer, film *Film) *gifEncoder {
	loss := 100 - film.Quality
	return &gifEncoder{
		w: w, film: film, slack: loss * loss / 12,
		frame: image.NewPaletted(image.Rectangle{Max: film.Size}, nil),
		shown: make([]color.RGBA, film.Size.X*film.Size.Y),
	}
}

func (e *gifEncoder) add(frame *image.RGBA) error {
	e.index(frame)
	// Delays are whole hundredths of a second: round the times, so as not to drift.
	at := func(frame int) int { return int(math.Round(float64(frame) * 100 / e.film.Rate)) }
	e.scratch.Reset()
	err := gif.EncodeAll(&e.scratch, &gif.GIF{
		Image: []*image.Paletted{e.frame}, Delay: []int{at(e.count+1) - at(e.count)}, Disposal: []byte{gif.DisposalNone},
	})
	if err != nil {
		return err
	}
	header := e.scratch.Next(gifHeaderBytes)
	if e.count++; e.count == 1 {
		if _, err := io.WriteString(e.w, string(header)+gifLoop); err != nil {
			return err
		}
	}
	_, err = e.w.Write(e.scratch.Next(e.scratch.Len() - len(gifTrailer)))
	return err
}

// index turns a frame into palette indexes. LZW shrinks runs best, so a pixel
// repeats its neighbour's index, or leaves the last frame showing, if that is
// nearly as good as its own nearest colour.
func (e *gifEncoder) index(frame *image.RGBA) {
	palette := e.colours.choose(frame, max(31, 255*e.film.Quality*e.film.Quality/10000))
	e.frame.Palette = e.frame.Palette[:0]
	for _, c := range palette {
		e.frame.Palette = append(e.frame.Palette, c)
	}
	var previous uint8
	for i := range e.frame.Pix {
		want := color.RGBA{frame.Pix[4*i], frame.Pix[4*i+1], frame.Pix[4*i+2], 0xff}
		index := e.colours.index(want)
		allowed := distance(want, palette[index]) + e.slack
		if previous != 0 && distance(want, palette[previous]) <= allowed {
			index = previous
		} else if e.count > 0 && distance(want, e.shown[i]) <= allowed {
			index = 0
		}
		if index != 0 {
			e.shown[i] = palette[index]
		}
		e.frame.Pix[i], previous = index, index
	}
}

func distance(a, b color.RGBA) int {
	red, green, blue := int(a.R)-int(b.R), int(a.G)-int(b.G), int(a.B)-int(b.B)
	return red*red + green*green + blue*blue
}

func (e *gifEncoder) finish() error {
	_, err := io.WriteString(e.w, gifTrailer)
	return err
}
