package users_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/sandbox/alibabasim"
	"github.com/clusterdeck/clusterdeck/internal/testenv/alibabatest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/examples"
)

const (
	firstPassword  = "First-pass1"
	secondPassword = "Second-pass2"
	key            = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl lab"
)

func spec(cluster string, users ...JSON) resource.Document {
	return resource.MustAs[resource.Document](JSON{"ClusterId": cluster, "Users": users})
}

func withPassword(name string) JSON { return JSON{"UserName": name, "Password": firstPassword} }

// deployed gives a cluster that is no resource the users ops, in wheel, and lab.
func deployed(t *testing.T) (w alibabatest.World, id string) {
	w = alibabatest.Start(t)
	id = w.Account.AddCluster(alibabasim.Cluster{})
	w.Create(people, spec(id, JSON{"UserName": "ops", "Group": "wheel", "Password": firstPassword}, withPassword("lab")))
	return w, id
}

func TestUsersAreAddedChangedAndRemoved(t *testing.T) {
	w, id := deployed(t)
	require.True(t, w.Cluster(id).User("lab").HasPassword(firstPassword))
	require.Equal(t, []string{"Users[ops].Password", "Users[lab].Password"}, w.Get(people).Secrets)

	require.Equal(t, []string{"resetPasswords"}, w.Change(people, "Users[ops].Password", alibabatest.Text(secondPassword)))
	ops := w.Cluster(id).User("ops")
	require.True(t, ops.HasPassword(secondPassword))
	require.Equal(t, "wheel", ops.Group, "a reset keeps the group")

	require.Equal(t, []string{"addUsers", "changeGroups"}, w.Change(people, "Users[ops].Group", "null", "Users[ci].AuthKey", alibabatest.Text(key)))
	require.Equal(t, "users", w.Cluster(id).User("ops").Group, "leaving the group out takes sudo away")
	require.True(t, w.Cluster(id).User("ops").HasPassword(secondPassword))
	require.Equal(t, key, w.Cluster(id).User("ci").AuthKey)

	w.Edit(people, "Users[lab]", "null")
	w.Do("POST", people+"/deploy", nil).Refused(409, "confirmNeeded")
	w.Deploy(people, alibabatest.Confirmed)
	require.Nil(t, w.Cluster(id).User("lab"))

	w.Edit(people, "Users[lab]", `{"UserName": "lab"}`)
	w.Refused(people, "userNeedsLogin") // The password went with the user.
	require.Equal(t, []string{"removeUsers"}, w.Change(people, "Users", "[]"))
	require.Empty(t, w.Cluster(id).Users)
}

func TestDriftIsKeptOrPutBackAndStrangersAreLeftAlone(t *testing.T) {
	w, id := deployed(t)
	w.Account.ChangeCluster(id, func(c *alibabasim.Cluster) {
		c.RemoveUser("ops")
		c.User("lab").Group = "wheel"
		c.AddUser(alibabasim.User{Name: "guest"})
		c.AddUser(alibabasim.User{Name: "intruder", Group: "wheel"})
	})
	require.Equal(t, map[string]string{
		"Users[ops]": "null", "Users[lab].Group": `"wheel"`,
		"Users[guest]": `{"Group":"users","UserName":"guest"}`, "Users[intruder]": `{"Group":"wheel","UserName":"intruder"}`,
	}, w.Drift(people))

	w.Deploy(people, JSON{"digest": w.Plan(people, nil).Digest})
	require.True(t, w.Cluster(id).User("ops").HasPassword(firstPassword))
	require.Equal(t, "users", w.Cluster(id).User("lab").Group)
	require.Len(t, w.Drift(people), 2)

	w.Do("POST", people+"/drift/keep", JSON{"paths": []string{"Users[guest]"}}).OK()
	w.Deploy(people, JSON{"restore": []string{"Users[intruder]"}, "confirm": alibabatest.Name})
	require.Nil(t, w.Cluster(id).User("intruder"))
	w.InSync(people)

	w.Account.ChangeCluster(id, func(c *alibabasim.Cluster) { c.AddUser(alibabasim.User{Name: "later"}) })
	w.Destroy(people)
	require.Len(t, w.Cluster(id).Users, 1, "a destroy removes only the users that were managed")
}

func TestAdoptedUsersCanBeEditedWhateverTheirNames(t *testing.T) {
	w := alibabatest.Start(t)
	id := w.Account.AddCluster(alibabasim.Cluster{Users: []*alibabasim.User{{Name: "old_name", Group: "staff"}, {Name: "lab", Group: "users"}}})
	pulled := w.Pull(people, JSON{"connection": connection, "externalId": id})
	require.Equal(t, spec(id, JSON{"UserName": "old_name", "Group": "staff"}, JSON{"UserName": "lab", "Group": "users"}), pulled.Spec)
	require.False(t, problem.HasErrors(pulled.Problems), "%+v", pulled.Problems)
	w.InSync(people)

	w.Change(people, "Users[lab].Password", alibabatest.Text(firstPassword))
	require.True(t, w.Cluster(id).User("lab").HasPassword(firstPassword))
	require.Equal(t, []string{"Users[lab].Password"}, w.Pull(people, nil).Secrets, "a pull keeps what it cannot read")

	w.Edit(people, "Users[old_name].AuthKey", alibabatest.Text(key))
	w.Refused(people, "userKeyFixed")
}

func TestAKeyIsTakenAwayOnlyWithItsUser(t *testing.T) {
	w, id := deployed(t)
	w.Change(people, "Users[ci].AuthKey", alibabatest.Text(key))

	w.Edit(people, "Users[ci].AuthKey", "null")
	w.Refused(people, "userKeyFixed")
	w.Edit(people, "Users[ci].Password", alibabatest.Text(firstPassword))
	w.Refused(people, "userKeyFixed")

	w.Change(people, "Users[ci]", "null")
	w.Change(people, "Users[ci].Password", alibabatest.Text(firstPassword))
	require.Empty(t, w.Cluster(id).User("ci").AuthKey)
}

func TestManyUsersGoInBatchesAndNoneTwice(t *testing.T) {
	w := alibabatest.Start(t)
	id := w.Account.AddCluster(alibabasim.Cluster{})
	var many []JSON
	for i := range 130 {
		many = append(many, withPassword(fmt.Sprint("student", i)))
	}
	w.Account.Inject(alibabasim.Fault{Effect: alibabasim.DropReply, Action: "CreateUsers", Skip: 2, Times: 1})
	w.Create(people, spec(id, many...))
	require.Len(t, w.Cluster(id).Users, 130)
	require.Equal(t, 7, w.Account.Calls("CreateUsers"))
	require.Equal(t, []string{"Users[*].Password"}, w.Plan(people, nil).Unverifiable)

	w.Destroy(people)
	require.Empty(t, w.Cluster(id).Users)
	require.Equal(t, 2, w.Account.Calls("DeleteUsers"))
}

func TestAPasswordThatWasRefusedStaysPending(t *testing.T) {
	w, id := deployed(t)
	w.Edit(people, "Users[new]", alibabatest.Text(withPassword("new")), "Users[lab].Password", alibabatest.Text(secondPassword))
	w.Account.Deny("UpdateUser")
	w.Fail(people)
	w.Account.Deny()

	require.Empty(t, w.Drift(people))
	require.Equal(t, []string{"resetPasswords"}, w.Change(people))
	require.True(t, w.Cluster(id).User("lab").HasPassword(secondPassword))
}

func TestUsersWaitForTheirClusterAndFollowIt(t *testing.T) {
	w := alibabatest.Start(t)
	w.Save(alibabatest.Cluster, connection, examples.MinimalCluster())
	w.Save(people, connection, spec(alibabatest.Cluster, withPassword("lab")))
	require.Equal(t, []string{"addUsers"}, alibabatest.Actions(w.Plan(people, nil)))
	w.Deploy(alibabatest.Cluster, nil)
	w.Deploy(people, nil)
	w.InSync(people)
	w.InSync(alibabatest.Cluster)
	w.RequestDestroy(alibabatest.Cluster).Refused(409, "dependedOn")

	w.Account.Remove(w.Get(alibabatest.Cluster).ExternalID)
	w.Refused(people, "usersClusterMissing")
	w.Change(alibabatest.Cluster)
	require.Equal(t, []string{"followCluster", "addUsers"}, w.Change(people))
	require.True(t, w.Cluster(w.Get(alibabatest.Cluster).ExternalID).User("lab").HasPassword(firstPassword))

	w.Edit(people, "ClusterId", alibabatest.Text(w.Account.AddCluster(alibabasim.Cluster{})))
	w.Refused(people, "usersClusterFixed")
}

func TestWhatEHPCWouldRefuseIsFoundOnSaving(t *testing.T) {
	w := alibabatest.Start(t)
	for code, user := range map[string]JSON{
		"userNameInvalid":    withPassword("9lives"),
		"userIsRoot":         withPassword("root"),
		"userGroupInvalid":   {"UserName": "lab", "Group": "sudo"},
		"userPasswordAndKey": {"UserName": "lab", "Password": firstPassword, "AuthKey": key},
	} {
		apptest.Find(t, w.Save(people, connection, spec("ehpc-hz-1", user)).Problems, code)
	}
	for code, user := range map[string]JSON{
		"passwordClasses": {"UserName": "lab", "Password": "onlylowercase"},
		"userKeyInvalid":  {"UserName": "lab", "AuthKey": "-----BEGIN OPENSSH PRIVATE KEY-----\nb3BlbnNzaA=="},
	} {
		reply := w.Do("PUT", people, JSON{"spec": spec("ehpc-hz-1", user)})
		reply.Refused(422, code)
		require.NotRegexp(t, "onlylowercase|b3BlbnNzaA", string(reply.Body))
	}
}
