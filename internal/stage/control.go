package stage

import lua "github.com/yuin/gopher-lua"

// ToLua converts what encoding/json decodes to, with the keys of each table sorted.
func ToLua(value any) lua.LValue { return toLua(value) }
