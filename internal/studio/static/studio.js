/* Code generated from web/ by go generate ./internal/webbundle. DO NOT EDIT. */
