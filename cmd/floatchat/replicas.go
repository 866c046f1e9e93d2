package main

import (
	"context"
	"fmt"
	"hash/crc32"
	"io"
	"os"

	"floatchat/internal/assistant"
	"floatchat/internal/config"
	"floatchat/internal/health"
	"floatchat/storage/redis"
)

// shareThroughRedis sets up what replicas share, if Redis is configured, and returns the assistant's part of it.
func (s *services) shareThroughRedis() (shared assistant.Shared, err error) {
	const part = "Redis"
	url := s.settings.Get(config.Redis)
	if url == "" {
		s.health.Add(part, func(context.Context) (health.State, string) { return health.Off, "" })
		return shared, nil
	}
	build, err := buildID()
	if err != nil {
		return shared, err
	}
	client, err := redis.Open(url, s.log)
	if err != nil {
		return shared, err
	}
	s.health.Add(part, client.Probe)
	s.ledger, s.queries, s.close = client.Ledger(), client.Queries(), client.Close
	return assistant.Shared{Relay: client.Runs(), Results: client.Results(), Maker: build + " " + s.settings.Get(config.OceanDataBank)}, nil
}

// buildID tells this program from any other, which a version alone would not between two releases.
func buildID() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	program, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer program.Close()
	sum := crc32.New(crc32.MakeTable(crc32.Castagnoli))
	size, err := io.Copy(sum, program)
	return fmt.Sprintf("%s %d %x", version, size, sum.Sum32()), err
}
