package product_test

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
)

func TestThePageHasEveryRouteAndNeedsNothingFromOutside(t *testing.T) {
	server := packageServer.NewTenant(t)
	anyone := apptest.Client{T: t, URL: server.URL}
	page := string(anyone.Do("GET", "/docs", nil).OK().Body)
	require.Contains(t, anyone.Do("GET", "/docs.css", nil).OK().Header.Get("Content-Type"), "text/css")

	operations := regexp.MustCompile(`"operationId":"(\w+)"`).FindAllStringSubmatch(string(anyone.Do("GET", "/openapi.json", nil).OK().Body), -1)
	require.NotEmpty(t, operations)
	for _, operation := range operations {
		require.Contains(t, page, `<section id="`+operation[1]+`">`)
	}
	for _, link := range regexp.MustCompile(`href="#(schema-\w+)"`).FindAllStringSubmatch(page, -1) {
		require.Contains(t, page, `id="`+link[1]+`"`)
	}
	require.Contains(t, page, "Idempotency-Key")
	require.NotRegexp(t, `<script|<style|style=|src=|href="(https?:|//)`, page)
}

func TestTheOpenAPIDocumentHasEachKindsSpec(t *testing.T) {
	type schema struct{ Properties map[string]any }
	document := apptest.As[struct {
		Components struct{ Schemas map[string]schema }
	}](packageServer.NewTenant(t).Do("GET", "/openapi.json", nil))
	for name, field := range map[string]string{
		"YarnClusterSpec": "queues", "EhpcClusterSpec": "ClusterName", "AutoscaleConfigSpec": "GrowRatio", "TensorboardSpec": "SummaryPath", "Event": "deployment",
	} {
		require.Contains(t, document.Components.Schemas[name].Properties, field, name)
	}
}
