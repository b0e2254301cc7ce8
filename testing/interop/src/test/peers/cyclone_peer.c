// Writes seeded samples of each type with Cyclone DDS, and compares every member of those that Gyre writes.
// It also prints each sample that it writes: type, seed, payload, serialized key and key hash.
// Usage: cyclone_peer XCDR1|XCDR2 TYPE...
#include <dds/dds.h>
#include <dds/ddsi/ddsi_serdata.h>

#include "extensible.h"
#include "older.h"
#include "recursive.h"
#include "seeded.h"

static void text(char **member, const char *name) {
  char expected[TEXT_SIZE];
  next_text(expected, UNBOUNDED);
  if (filling) {
    *member = strdup(expected);
  }
  require(strcmp(*member, expected) == 0, name);
}

#define TEXT(member) text(&(member), #member)

#define BOUNDED_TEXT(member) \
  do { \
    char expected[TEXT_SIZE]; \
    next_text(expected, sizeof(member) - 1); \
    if (filling) { memcpy(member, expected, strlen(expected) + 1); } \
    require(strcmp(member, expected) == 0, #member); \
  } while (0)

#define SEQUENCE(member, bound, i) \
  VALUE((member)._length, next_length(bound)); \
  if (filling) { (member)._buffer = calloc((member)._length + 1, sizeof *(member)._buffer); } \
  for (uint32_t i = 0; i < (member)._length; i++)

#define ARRAY(member, i) for (size_t i = 0; i < sizeof(member) / sizeof *(member); i++)

static bool present(void **member, size_t size, const char *name) {
  bool expected = next_below(2);
  if (filling && expected) {
    *member = calloc(1, size);
  }
  require((*member != NULL) == expected, name);
  return expected;
}

#define OPTIONAL(member) if (present((void **) &(member), sizeof *(member), #member))

static void ragged(interop_Ragged *s) {
  INTEGER(s->before);
  REAL(s->middle);
  INTEGER(s->after);
}

static void choice(interop_Choice *s) {
  VALUE(s->_d, next_below(3));
  switch (s->_d) {
    case interop_RED: TEXT(s->_u.text); break;
    case interop_GREEN: ragged(&s->_u.uneven); break;
    case interop_BLUE: INTEGER(s->_u.big); break;
  }
}

static void fallback(interop_Fallback *s) {
  VALUE(s->_d, FALLBACK_LABELS[next_below(4)]);
  if (s->_d == 1 || s->_d == -2) {
    REAL(s->_u.real);
  } else if (s->_d == 3) {
    SEQUENCE(s->_u.numbers, UNBOUNDED, i) INTEGER(s->_u.numbers._buffer[i]);
  } else {
    INTEGER(s->_u.other);
  }
}

static void part(interop_Part *s) {
  VALUE(s->ratio, next_below(3));
  TEXT(s->unit);
}

static void Primitives(void *sample) {
  interop_Primitives *s = sample;
  FLAG(s->flag);
  REAL(s->f64);
  VALUE(s->letter, next_letter());
  INTEGER(s->i64);
  INTEGER(s->raw);
  INTEGER(s->i16);
  INTEGER(s->i8);
  INTEGER(s->u64);
  INTEGER(s->u8);
  INTEGER(s->u32);
  INTEGER(s->u16);
  INTEGER(s->i32);
  REAL(s->f32);
}

static void Collections(void *sample) {
  interop_Collections *s = sample;
  TEXT(s->text);
  BOUNDED_TEXT(s->code);
  SEQUENCE(s->reals, UNBOUNDED, i) REAL(s->reals._buffer[i]);
  SEQUENCE(s->bytes, 2, i) INTEGER(s->bytes._buffer[i]);
  SEQUENCE(s->shorts, UNBOUNDED, i) INTEGER(s->shorts._buffer[i]);
  ARRAY(s->grid, i) ARRAY(s->grid[i], j) INTEGER(s->grid[i][j]);
  SEQUENCE(s->names, UNBOUNDED, i) TEXT(s->names._buffer[i]);
  SEQUENCE(s->colors, UNBOUNDED, i) VALUE(s->colors._buffer[i], next_below(3));
  ARRAY(s->pair, i) VALUE(s->pair[i], next_below(3));
  SEQUENCE(s->raggeds, UNBOUNDED, i) ragged(&s->raggeds._buffer[i]);
  ARRAY(s->twins, i) ragged(&s->twins[i]);
  SEQUENCE(s->table, UNBOUNDED, i) {
    SEQUENCE(s->table._buffer[i], UNBOUNDED, j) REAL(s->table._buffer[i]._buffer[j]);
  }
  ARRAY(s->flags, i) FLAG(s->flags[i]);
}

static void Variants(void *sample) {
  interop_Variants *s = sample;
  VALUE(s->tint, next_below(3));
  FAULTS(s->alarms);
  choice(&s->first);
  fallback(&s->second);
  SEQUENCE(s->choices, UNBOUNDED, i) choice(&s->choices._buffer[i]);
}

static void Derived(void *sample) {
  interop_Derived *s = sample;
  INTEGER(s->parent.station);
  TEXT(s->name);
  REAL(s->reading);
}

static void LongKey(void *sample) {
  interop_LongKey *s = sample;
  INTEGER(s->kind);
  TEXT(s->note);
  INTEGER(s->id);
  ARRAY(s->parts, i) INTEGER(s->parts[i]);
}

static void Appendable(void *sample) {
  interop_Appendable *s = sample;
  INTEGER(s->parent.id);
  SEQUENCE(s->parts, UNBOUNDED, i) part(&s->parts._buffer[i]);
  VALUE(s->event._d, next_below(2) ? 200 : 1);
  if (s->event._d == 1) {
    TEXT(s->event._u.text);
  } else {
    REAL(s->event._u.real);
  }
  SEQUENCE(s->history, UNBOUNDED, i) FAULTS(s->history._buffer[i]);
  REAL(s->last);
}

static void Optionals(void *sample) {
  interop_Optionals *s = sample;
  OPTIONAL(s->real) REAL(*s->real);
  OPTIONAL(s->text) TEXT(s->text);
  INTEGER(s->between);
  OPTIONAL(s->uneven) ragged(s->uneven);
  OPTIONAL(s->numbers) {
    SEQUENCE(*s->numbers, UNBOUNDED, i) INTEGER(s->numbers->_buffer[i]);
  }
  ARRAY(s->words, i) ARRAY(s->words[i], j) TEXT(s->words[i][j]);
  REAL(s->last);
}

static void Mutable(void *sample) {
  interop_Mutable *s = sample;
  INTEGER(s->second);
  INTEGER(s->first);
  INTEGER(s->raw);
  REAL(s->real);
  TEXT(s->text);
  SEQUENCE(s->bytes, UNBOUNDED, i) INTEGER(s->bytes._buffer[i]);
  SEQUENCE(s->shorts, UNBOUNDED, i) INTEGER(s->shorts._buffer[i]);
  SEQUENCE(s->numbers, UNBOUNDED, i) INTEGER(s->numbers._buffer[i]);
  SEQUENCE(s->reals, UNBOUNDED, i) REAL(s->reals._buffer[i]);
  SEQUENCE(s->inners, UNBOUNDED, i) {
    INTEGER(s->inners._buffer[i].small);
    TEXT(s->inners._buffer[i].label);
  }
  part(&s->component);
  ARRAY(s->grid, i) INTEGER(s->grid[i]);
  OPTIONAL(s->maybe) INTEGER(*s->maybe);
  OPTIONAL(s->perhaps) choice(s->perhaps);
}

static void node(interop_Node *s) {
  INTEGER(s->weight);
  SEQUENCE(s->children, 1, i) node(&s->children._buffer[i]);
  TEXT(s->label);
}

static void chain(interop_Link *s) {
  REAL(s->reading);
  OPTIONAL(s->next) chain(s->next);
}

static void Recursive(void *sample) {
  interop_Recursive *s = sample;
  node(&s->root);
  chain(&s->first);
}

static void Listed(void *sample) {
  interop_Listed *s = sample;
  INTEGER(s->id);
  INTEGER(s->source.site);
  INTEGER(s->source.rack);
  INTEGER(s->source.slot);
  TEXT(s->note);
}

struct type {
  const char *name;
  const dds_topic_descriptor_t *descriptor;
  void (*visit)(void *);
  dds_entity_t reader;
};

#define TYPE(name) {#name, &interop_##name##_desc, name, 0}

static struct type types[] = {TYPE(Primitives), TYPE(Collections), TYPE(Variants),  TYPE(Derived),
                              TYPE(LongKey),    TYPE(Appendable),  TYPE(Optionals), TYPE(Mutable),
                              TYPE(Recursive),  TYPE(Listed)};

static dds_entity_t checked(dds_entity_t result) {
  require(result >= 0, dds_strretcode(result));
  return result;
}

static dds_entity_t topic(dds_entity_t participant, const char *writer, const struct type *type, const dds_qos_t *qos) {
  char name[64];
  snprintf(name, sizeof name, "%s_%s", writer, type->name);
  return checked(dds_create_topic(participant, type->descriptor, name, qos, NULL));
}

static void print_hex(const unsigned char *bytes, size_t length) {
  putchar(' ');
  for (size_t i = 0; i < length; i++) {
    printf("%02x", bytes[i]);
  }
}

static void print_serialized(const struct ddsi_sertype *sertype, enum ddsi_serdata_kind kind, const void *sample) {
  unsigned char bytes[4096];
  struct ddsi_serdata *data = ddsi_serdata_from_sample(sertype, kind, sample);
  ddsi_serdata_to_ser(data, 0, ddsi_serdata_size(data), bytes);
  print_hex(bytes, ddsi_serdata_size(data));
  if (kind == SDK_KEY) {
    struct ddsi_keyhash hash;
    ddsi_serdata_get_keyhash(data, &hash, false);
    print_hex(hash.value, sizeof hash.value);
  }
  ddsi_serdata_unref(data);
}

// Every type starts with its seed. A local reader is the only way to the serializer that Cyclone DDS 0.10 offers.
static void write_all(dds_entity_t participant, const struct type *type, const dds_qos_t *qos) {
  dds_entity_t own = topic(participant, "peer", type, qos);
  dds_entity_t echo = checked(dds_create_reader(participant, own, qos, NULL));
  dds_entity_t writer = checked(dds_create_writer(participant, own, qos, NULL));
  for (uint32_t seed = 0; seed < SAMPLES; seed++) {
    uint32_t *sample = calloc(1, type->descriptor->m_size);
    *sample = seed;
    begin(seed, true);
    type->visit(sample);
    checked(dds_write(writer, sample));
    struct ddsi_serdata *written;
    dds_sample_info_t info;
    require(dds_takecdr(echo, &written, 1, &info, DDS_ANY_STATE) == 1, "echo");
    printf("%s %u", type->name, seed);
    print_serialized(written->type, SDK_DATA, sample);
    print_serialized(written->type, SDK_KEY, sample);
    putchar('\n');
  }
}

static void compare_all(const struct type *type) {
  for (uint32_t seen = 0; seen != (1u << SAMPLES) - 1;) {
    void *sample = NULL;
    dds_sample_info_t info;
    if (checked(dds_take(type->reader, &sample, &info, 1, 1)) == 0) {
      dds_sleepfor(DDS_MSECS(10));
      continue;
    }
    if (info.valid_data) {
      begin(*(uint32_t *) sample, false);
      type->visit(sample);
      seen |= 1u << *(uint32_t *) sample;
    }
    dds_return_loan(type->reader, &sample, 1);
  }
  printf("compared %s\n", type->name);
}

int main(int argc, char **argv) {
  setlinebuf(stdout);
  dds_entity_t participant = checked(dds_create_participant(0, NULL, NULL));
  dds_qos_t *qos = dds_create_qos();
  dds_qset_reliability(qos, DDS_RELIABILITY_RELIABLE, DDS_SECS(1));
  dds_qset_durability(qos, DDS_DURABILITY_TRANSIENT_LOCAL);
  dds_qset_history(qos, DDS_HISTORY_KEEP_ALL, 0);
  dds_qset_durability_service(qos, 0, DDS_HISTORY_KEEP_ALL, 0, -1, -1, -1);
  dds_data_representation_id_t representation =
      strcmp(argv[1], "XCDR1") == 0 ? DDS_DATA_REPRESENTATION_XCDR1 : DDS_DATA_REPRESENTATION_XCDR2;
  dds_qset_data_representation(qos, 1, &representation);
  ARRAY(types, t) {
    for (int i = 2; i < argc; i++) {
      if (strcmp(argv[i], types[t].name) == 0) {
        types[t].reader = checked(dds_create_reader(participant, topic(participant, "gyre", &types[t], qos), qos, NULL));
        write_all(participant, &types[t], qos);
      }
    }
  }
  ARRAY(types, t) {
    if (types[t].reader != 0) {
      compare_all(&types[t]);
    }
  }
  getchar(); // Gyre may still be reading.
}
