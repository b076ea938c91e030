package store

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"
)

// AuditEntry records who did, or was refused, what.
type AuditEntry struct {
	ID        int64
	At        time.Time
	Actor     string
	PersonID  *uuid.UUID
	TokenID   *uuid.UUID
	Address   string
	RequestID string
	Action    string
	Subject   string
	Refused   bool
	Detail    map[string]any

	// These are read from the people as they are now, and are not stored with the entry.
	PersonName  string
	PersonEmail string
	SubjectName string // of the person whom the subject names by ID
}

// Audit appends to the log of the transaction's tenant or, across tenants, to the platform's.
func (tx Tx) Audit(ctx context.Context, entry AuditEntry) error {
	return tx.exec(ctx, `
		INSERT INTO audit_entries (tenant_id, actor, person_id, token_id, address, request_id, action, subject, refused, detail)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, coalesce($10::jsonb, '{}'))`,
		uuid.NullUUID{UUID: tx.TenantID, Valid: tx.TenantID != uuid.Nil}, entry.Actor, entry.PersonID, entry.TokenID,
		entry.Address, entry.RequestID, entry.Action, entry.Subject, entry.Refused, entry.Detail)
}

// AuditFilter narrows the log.
type AuditFilter struct {
	Search   string // words, each of which is part of something in the entry
	Actor    string // part of a name
	PersonID uuid.UUID
	Action   string // a whole action, or its first word
	Subject  string
	Refused  bool
	Since    time.Time
	Until    time.Time
}

const (
	// A refusal's subject is whatever the caller asked for, so it must not put a name to an ID.
	// In both, %s stands for the person's e-mail address, or for an empty text.
	selectAuditEntries = `
		SELECT e.id, e.at, e.actor, e.person_id, e.token_id, e.address, e.request_id, e.action, e.subject, e.refused, e.detail,
		       coalesce(p.name, '') AS person_name, %s AS person_email, coalesce(s.name, '') AS subject_name
		FROM audit_entries e LEFT JOIN people p ON p.id = e.person_id
		LEFT JOIN people s ON s.id = CASE WHEN NOT e.refused AND e.subject ~ '^(people|members)/[0-9a-f-]{36}$' THEN right(e.subject, 36)::uuid END`
	auditEntryText = "lower(concat_ws(' ', e.actor, p.name, %s, e.person_id, e.address, e.request_id, e.action, e.subject, s.name, e.detail))"
)

// AuditEntries lists the log of the transaction's tenant or, across tenants, the platform's, newest first.
// Without withEmails, people's e-mail addresses are neither returned nor searched, since a search could spell one out.
func (tx Tx) AuditEntries(ctx context.Context, filter AuditFilter, paging Paging, withEmails bool) (Page[AuditEntry], error) {
	email := "''"
	if withEmails {
		email = "coalesce(p.email, '')"
	}
	selection, text := fmt.Sprintf(selectAuditEntries, email), fmt.Sprintf(auditEntryText, email)
	q := tx.selectFrom(selection, "e.tenant_id")
	if tx.TenantID == uuid.Nil {
		q = (&query{sql: selection}).where("e.tenant_id IS NULL")
	}
	for word := range strings.FieldsSeq(filter.Search) {
		q.where("strpos("+text+", lower(?)) > 0", word)
	}
	wholeAction := strings.Contains(filter.Action, ".")
	q.whereIf(filter.Actor != "", "strpos(lower(e.actor), lower(?)) > 0", filter.Actor).
		whereIf(filter.PersonID != uuid.Nil, "e.person_id = ?", filter.PersonID).
		whereIf(wholeAction, "e.action = ?", filter.Action).
		whereIf(filter.Action != "" && !wholeAction, "starts_with(e.action, ?)", filter.Action+".").
		whereIf(filter.Subject != "", "e.subject = ?", filter.Subject).
		whereIf(filter.Refused, "e.refused").
		whereIf(!filter.Since.IsZero(), "e.at >= ?", filter.Since).
		whereIf(!filter.Until.IsZero(), "e.at < ?", filter.Until).
		after(paging, "e.id < ?", numberKey)
	return pageOf(ctx, tx, q, "e.id DESC", paging, func(entry AuditEntry) any { return entry.ID })
}
