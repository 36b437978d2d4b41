package catalogue

// A FileID is the place of an image or a sound in a [Files] table. Zero names no file.
type FileID uint32

// Files numbers the images and sounds that draw commands refer to, so that the
// commands hold no pointers. A host keeps one table for all that it draws, and
// loads each file when it first meets its number. Numbers never change.
//
// The zero Files is ready to use. Adding is not safe alongside any other use.
type Files struct {
	names []string
	ids   map[string]FileID
}

// Add returns the number of a file, giving it the next one if it is new. The empty name is number 0.
func (f *Files) Add(name string) FileID {
	id, known := f.ids[name]
	if known || name == "" {
		return id
	}
	if f.ids == nil {
		f.ids = map[string]FileID{}
	}
	f.names = append(f.names, name)
	id = FileID(len(f.names))
	f.ids[name] = id
	return id
}

// Name returns the file with a number, or "" if there is none.
func (f *Files) Name(id FileID) string {
	if id == 0 || uint64(id) > uint64(len(f.names)) {
		return ""
	}
	return f.names[id-1]
}

// Len returns the highest number in use.
func (f *Files) Len() int { return len(f.names) }
