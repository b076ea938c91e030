package autoscale_test

import (
	"testing"
	"time"

	"github.com/clusterdeck/clusterdeck/internal/testenv/alibabatest"
)

func TestAFreezeOfAClustersConnectionHoldsItsConfigOnAnotherConnection(t *testing.T) {
	w := alibabatest.Start(t)
	id := w.Create(cluster, growingCluster())
	w.Connect("second", "alibaba", w.Settings())
	w.Save(config, "second", JSON{"ClusterId": id, "EnableAutoGrow": true, "MaxNodesInCluster": 7})

	w.Do("PUT", "freezes/now", JSON{"until": time.Now().Add(time.Hour), "reason": "year end", "resources": []string{"connections/" + connection}}).OK()
	w.Do("POST", config+"/deploy", nil).Refused(409, "frozen")
	w.Do("DELETE", "freezes/now", nil).OK()
	w.Deploy(config, nil)
}
