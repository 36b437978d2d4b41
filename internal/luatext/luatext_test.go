package luatext

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestQuoteEscapesWhatWouldEndTheString(t *testing.T) {
	assert.Equal(t, `"é \"a\\ \0101\000\127"`, Quote("é \"a\\ \n1\x00\x7f"))
}
