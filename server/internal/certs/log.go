package certs

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"time"

	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"
)

// newLog says the same thing only a few times a minute, as anybody can ask about a challenge that does not exist.
func newLog(to *slog.Logger) *zap.Logger {
	const repeats = 3
	return zap.New(zapcore.NewSamplerWithOptions(logCore{to}, time.Minute, repeats, 0))
}

// logCore writes the library's log to the server's.
type logCore struct{ log *slog.Logger }

// levelOf makes no more than a warning of a failure, as each is tried again.
func levelOf(level zapcore.Level) slog.Level {
	switch {
	case level >= zapcore.WarnLevel:
		return slog.LevelWarn
	case level == zapcore.InfoLevel:
		return slog.LevelInfo
	default:
		return slog.LevelDebug
	}
}

func attributes(fields []zapcore.Field) (args []any) {
	values := zapcore.NewMapObjectEncoder()
	for _, f := range fields {
		f.AddTo(values)
	}
	for _, key := range slices.Sorted(maps.Keys(values.Fields)) {
		args = append(args, key, values.Fields[key])
	}
	return args
}

// Enabled leaves out the debug level, which has every handshake and request in full.
func (c logCore) Enabled(level zapcore.Level) bool {
	return level > zapcore.DebugLevel && c.log.Enabled(context.Background(), levelOf(level))
}

func (c logCore) With(fields []zapcore.Field) zapcore.Core {
	return logCore{c.log.With(attributes(fields)...)}
}

func (c logCore) Check(e zapcore.Entry, checked *zapcore.CheckedEntry) *zapcore.CheckedEntry {
	if c.Enabled(e.Level) {
		return checked.AddCore(e, c)
	}
	return checked
}

func (c logCore) Write(e zapcore.Entry, fields []zapcore.Field) error {
	c.log.Log(context.Background(), levelOf(e.Level), "certificate: "+e.Message, attributes(fields)...)
	return nil
}

func (logCore) Sync() error { return nil }
