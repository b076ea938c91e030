package store

import (
	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
)

// uuidCodec moves a uuid.UUID as its 16 bytes. Left alone, pgx finds the type's database/sql methods,
// and takes every ID of every query through text and back.
type uuidCodec struct{ pgtype.UUIDCodec }

func registerUUIDCodec(conn *pgx.Conn) {
	conn.TypeMap().RegisterType(&pgtype.Type{Name: "uuid", OID: pgtype.UUIDOID, Codec: uuidCodec{}})
}

func (c uuidCodec) PlanEncode(types *pgtype.Map, oid uint32, format int16, value any) pgtype.EncodePlan {
	if _, ours := value.(uuid.UUID); ours && format == pgtype.BinaryFormatCode {
		return uuidBytes{}
	}
	return c.UUIDCodec.PlanEncode(types, oid, format, value)
}

func (c uuidCodec) PlanScan(types *pgtype.Map, oid uint32, format int16, target any) pgtype.ScanPlan {
	if _, ours := target.(*uuid.UUID); ours && format == pgtype.BinaryFormatCode {
		return uuidBytes{}
	}
	return c.UUIDCodec.PlanScan(types, oid, format, target)
}

type uuidBytes struct{}

func (uuidBytes) Encode(value any, buffer []byte) ([]byte, error) {
	id := value.(uuid.UUID)
	return append(buffer, id[:]...), nil
}

// Scan leaves the target as it is for NULL, as the type's own Scan does.
func (uuidBytes) Scan(column []byte, target any) error {
	if column == nil {
		return nil
	}
	return target.(*uuid.UUID).UnmarshalBinary(column)
}
