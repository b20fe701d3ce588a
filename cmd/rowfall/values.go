package main

import (
	"fmt"
	"os"
	"reflect"
	"strings"
	"time"

	"github.com/alecthomas/kong"
	"github.com/prometheus/common/model"
)

const envPrefix = "ROWFALL"

// tidyEnvironment reads our variables as files and Compose pass them: with a line
// break at the end, or empty where they are not set.
func tidyEnvironment() {
	for _, entry := range os.Environ() {
		name, value, _ := strings.Cut(entry, "=")
		if !strings.HasPrefix(name, envPrefix+"_") {
			continue
		}
		// Neither call fails for a name that the environment has.
		if value = strings.Trim(value, " \t\r\n\ufeff"); value == "" {
			_ = os.Unsetenv(name)
		} else {
			_ = os.Setenv(name, value)
		}
	}
}

// durations lets every flag for a time take days and weeks too.
var durations = kong.TypeMapper(reflect.TypeFor[time.Duration](), kong.MapperFunc(func(ctx *kong.DecodeContext, target reflect.Value) error {
	var text string
	if err := ctx.Scan.PopValueInto("duration", &text); err != nil {
		return err
	}
	d, err := time.ParseDuration(text)
	if long, notLong := model.ParseDuration(text); notLong == nil {
		d, err = time.Duration(long), nil
	}
	if err != nil {
		return fmt.Errorf("expected a duration such as 90s, 12h or 30d, not %q", text)
	}
	target.SetInt(int64(d))
	return nil
}))
