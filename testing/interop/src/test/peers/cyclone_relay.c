// Writes on out_N each sample that it reads on in_N, and says of each endpoint whether Cyclone matched it or refused.
// cases.h defines CASES as X(N, type) for the topics whose types are compiled in. The arguments are further Ns, whose
// types it learns from their publishers.
#include "cases.h"
#include <dds/dds.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_RELAYS 128

struct relay {
    char name[64];
    dds_entity_t reader, writer;
    bool told_in, told_out;
};

static struct relay relays[MAX_RELAYS];
static int count;
static dds_entity_t participant;

static dds_return_t checked(dds_return_t result, const char *what) {
    if (result < 0) {
        fprintf(stderr, "%s: %s\n", what, dds_strretcode(result));
        exit(1);
    }
    return result;
}

static dds_entity_t topic(const char *prefix, const char *name, const dds_topic_descriptor_t *type) {
    char full[80];
    snprintf(full, sizeof full, "%s%s", prefix, name);
    return checked(dds_create_topic(participant, type, full, NULL, NULL), full);
}

static void add_relay(const char *name, const dds_topic_descriptor_t *type) {
    struct relay *relay = &relays[count++];
    dds_qos_t *qos = dds_create_qos();
    dds_qset_reliability(qos, DDS_RELIABILITY_RELIABLE, DDS_SECS(10));
    dds_qset_durability(qos, DDS_DURABILITY_TRANSIENT_LOCAL);
    dds_qset_data_representation(qos, 1, (dds_data_representation_id_t[]){DDS_DATA_REPRESENTATION_XCDR2});
    snprintf(relay->name, sizeof relay->name, "%s", name);
    relay->writer = checked(dds_create_writer(participant, topic("out_", name, type), qos, NULL), name);
    relay->reader = checked(dds_create_reader(participant, topic("in_", name, type), qos, NULL), name);
    dds_delete_qos(qos);
}

static void learn(dds_entity_t publications, int wanted, char **names) {
    void *sample = NULL;
    dds_sample_info_t info;
    while (dds_take(publications, &sample, &info, 1, 1) == 1) {
        dds_builtintopic_endpoint_t *publisher = sample;
        for (int i = 0; info.valid_data && i < wanted; i++) {
            if (strncmp(publisher->topic_name, "in_", 3) == 0 && strcmp(publisher->topic_name + 3, names[i]) == 0) {
                const dds_typeinfo_t *information;
                dds_topic_descriptor_t *type;
                checked(dds_builtintopic_get_endpoint_type_info(publisher, &information), "type information");
                checked(information == NULL ? DDS_RETCODE_NOT_FOUND : 0, "type information");
                checked(dds_create_topic_descriptor(DDS_FIND_SCOPE_GLOBAL, participant, information, DDS_SECS(60), &type),
                        "type lookup");
                add_relay(names[i], type);
            }
        }
        dds_return_loan(publications, &sample, 1);
        sample = NULL;
    }
}

static bool tell(const char *prefix, const char *name, uint32_t matched, uint32_t refused) {
    if (matched > 0 || refused > 0) {
        printf("%s%s %s\n", prefix, name, matched > 0 ? "matched" : "refused");
    }
    return matched > 0 || refused > 0;
}

static void serve(struct relay *relay) {
    dds_subscription_matched_status_t in;
    dds_publication_matched_status_t out;
    dds_requested_incompatible_qos_status_t requested;
    dds_offered_incompatible_qos_status_t offered;
    dds_get_subscription_matched_status(relay->reader, &in);
    dds_get_publication_matched_status(relay->writer, &out);
    dds_get_requested_incompatible_qos_status(relay->reader, &requested);
    dds_get_offered_incompatible_qos_status(relay->writer, &offered);
    // Cyclone counts a pair as incompatible while it waits for a type, but then names no policy.
    const dds_qos_policy_id_t types = DDS_TYPE_CONSISTENCY_ENFORCEMENT_QOS_POLICY_ID;
    relay->told_in = relay->told_in || tell("in_", relay->name, in.total_count, requested.last_policy_id == types);
    relay->told_out = relay->told_out || tell("out_", relay->name, out.total_count, offered.last_policy_id == types);

    void *sample = NULL;
    dds_sample_info_t info;
    if (dds_take(relay->reader, &sample, &info, 1, 1) == 1) {
        if (info.valid_data) {
            checked(dds_write(relay->writer, sample), relay->name);
        }
        dds_return_loan(relay->reader, &sample, 1);
    }
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    participant = checked(dds_create_participant(0, NULL, NULL), "participant");
    dds_entity_t publications = dds_create_reader(participant, DDS_BUILTIN_TOPIC_DCPSPUBLICATION, NULL, NULL);
#define X(name, type) add_relay(#name, &type##_desc);
    CASES
    for (int round = 0; round < 30000; round++) {
        learn(publications, argc - 1, argv + 1);
        for (int i = 0; i < count; i++) {
            serve(&relays[i]);
        }
        dds_sleepfor(DDS_MSECS(10));
    }
    return 1;
}
