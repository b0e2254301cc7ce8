package dev.gyre.internal.ros2.node;

import dev.gyre.DataReader;
import dev.gyre.DataWriter;
import dev.gyre.Qos;
import dev.gyre.cdr.DataType;
import dev.gyre.cdr.ServiceType;
import dev.gyre.internal.ros2.entities.Endpoints;
import dev.gyre.internal.ros2.entities.NodeParts;
import dev.gyre.internal.ros2.graph.BestAvailable;
import dev.gyre.internal.ros2.graph.NodeEntities;
import dev.gyre.internal.ros2.lifecycle.StateMachine;
import dev.gyre.internal.ros2.names.Arguments;
import dev.gyre.internal.ros2.names.Names;
import dev.gyre.internal.ros2.names.NodeName;
import dev.gyre.internal.ros2.parameter.ParameterServices;
import dev.gyre.internal.ros2.parameter.Parameters;
import dev.gyre.internal.ros2.parameter.RemoteParameters;
import dev.gyre.internal.ros2.service.Client;
import dev.gyre.internal.ros2.time.ClockSubscription;
import dev.gyre.internal.ros2.time.LocalClock;
import dev.gyre.internal.ros2.types.TypeSources;
import dev.gyre.internal.ros2.types.UsedTypes;
import dev.gyre.internal.ros2.wire.DdsNames;
import dev.gyre.internal.ros2.wire.Stamps;
import dev.gyre.ros2.CallbackGroup;
import dev.gyre.ros2.Lifecycle;
import dev.gyre.ros2.LifecycleHandler;
import dev.gyre.ros2.Node;
import dev.gyre.ros2.NodeOptions;
import dev.gyre.ros2.NodeParameter;
import dev.gyre.ros2.ParameterClient;
import dev.gyre.ros2.ParameterRules;
import dev.gyre.ros2.QosProfiles;
import dev.gyre.ros2.ServiceClient;
import dev.gyre.ros2.builtin_interfaces.msg.Time;
import dev.gyre.ros2.rcl_interfaces.msg.Log;
import dev.gyre.ros2.rcl_interfaces.msg.ParameterEvent;
import dev.gyre.ros2.type_description_interfaces.srv.GetTypeDescription;
import dev.gyre.ros2.type_description_interfaces.srv.GetTypeDescriptionRequest;
import dev.gyre.ros2.type_description_interfaces.srv.GetTypeDescriptionResponse;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Resolves a node's names, and hands them to whatever is being made. */
final class LocalNode extends LocalGroup implements Node {
    /** Each callback of a subscription holds a sample, and the application may want to hold as many more. */
    private static final int MAX_AT_ONCE = DataReader.MAX_HELD_SAMPLES / 2;

    final Context context;
    final LocalClock clock;

    private final Arguments arguments;
    private final NodeName name;
    private final Parameters parameters;
    private final AtomicBoolean hasLifecycle = new AtomicBoolean();

    private LocalNode(Context context, Arguments arguments, NodeName name, NodeParts parts, NodeOptions options) {
        super(parts);
        this.context = context;
        this.arguments = arguments;
        this.name = name;
        this.clock = new LocalClock(context, parts.callbacks());

        Consumer<ParameterEvent> events = _ -> {};
        if (options.standardServices()) {
            var writer = publisher("/parameter_events", ParameterEvent.TYPE, QosProfiles.PARAMETER_EVENTS);
            events = event -> {
                now(event.stamp);
                Endpoints.writeIfOpen(writer, event);
            };
        }
        this.parameters = new Parameters(
                name.fullName(), arguments.parameters(name), events, logger(), new ClockSubscription(this, clock));
    }

    static LocalNode open(Context context, String wantedName, NodeOptions options) {
        Arguments arguments = Arguments.parse(options.arguments()).over(context.arguments);
        NodeName name = arguments.nodeName(wantedName, options.namespace());
        var endpoints = new Endpoints(context.participant(), context.hasTypeHashes, context.graphTopic::onChanged);
        try {
            DataWriter<Log, ?> rosout = arguments.logsToRosout()
                    ? endpoints.writer(
                            DdsNames.TOPIC.of(arguments.topic("/rosout", name)), Log.TYPE, QosProfiles.ROSOUT)
                    : null;
            var logger = new NodeLogger(name.loggerName(), arguments, endpoints, rosout);
            var node =
                    new LocalNode(context, arguments, name, new NodeParts(endpoints, context.delays, logger), options);
            node.parameters.applyUseSimTime();
            if (options.standardServices()) {
                ParameterServices.offer(node, node.parameters);
            }
            if (options.standardServices() && context.hasTypeHashes) {
                node.service("~/get_type_description", GetTypeDescription.TYPE, node::describeType);
            }
            return node;
        } catch (RuntimeException e) {
            endpoints.close();
            throw e;
        }
    }

    @Override
    public String name() {
        return name.name();
    }

    @Override
    public String namespace() {
        return name.namespace();
    }

    @Override
    public String fullName() {
        return name.fullName();
    }

    @Override
    public String resolveTopicName(String topic) {
        return arguments.topic(topic, name);
    }

    @Override
    public String resolveServiceName(String service) {
        return arguments.service(service, name);
    }

    @Override
    public <T, B> DataWriter<T, B> publisher(String topic, DataType<T, ?, B> type, Qos qos) {
        return parts.endpoints().writer(ddsTopic(topic), type, qos);
    }

    @Override
    public <V> DataReader<V> subscription(String topic, DataType<?, V, ?> type, Qos qos) {
        return parts.endpoints().reader(ddsTopic(topic), type, qos);
    }

    @Override
    public Qos bestAvailableForSubscription(String topic) {
        return BestAvailable.forSubscription(context.graph().publishers(resolveTopicName(topic)));
    }

    @Override
    public Qos bestAvailableForPublisher(String topic) {
        return BestAvailable.forPublisher(context.graph().subscriptions(resolveTopicName(topic)));
    }

    @Override
    public <Q, R> ServiceClient<Q, R> client(String service, ServiceType<Q, R> type, Qos qos) {
        return new Client<>(parts, resolveServiceName(service), type, qos);
    }

    @Override
    public <T> NodeParameter<T> parameter(String parameter, T defaultValue, ParameterRules rules) {
        return parameters.declare(parameter, defaultValue, rules);
    }

    @Override
    public <T> NodeParameter<T> requiredParameter(String parameter, Class<T> type, ParameterRules rules) {
        return parameters.declareRequired(parameter, type, rules);
    }

    @Override
    public ParameterClient parameterClient(String node) {
        return new RemoteParameters(this, Names.expand(node, name));
    }

    @Override
    public CallbackGroup callbackGroup() {
        return reentrantGroup(1);
    }

    @Override
    public CallbackGroup reentrantGroup(int maxAtOnce) {
        if (maxAtOnce < 1 || maxAtOnce > MAX_AT_ONCE) {
            throw new IllegalArgumentException(
                    "A group runs from 1 to %d callbacks at once, not %d".formatted(MAX_AT_ONCE, maxAtOnce));
        }
        return new LocalGroup(parts.inNewGroup(maxAtOnce)) {
            @Override
            public LocalNode node() {
                return LocalNode.this;
            }
        };
    }

    @Override
    public Lifecycle lifecycle(LifecycleHandler handler) {
        if (hasLifecycle.getAndSet(true)) {
            throw new IllegalStateException(fullName() + " has a life cycle already");
        }
        return StateMachine.offer(this, handler);
    }

    @Override
    public System.Logger logger() {
        return parts.logger();
    }

    @Override
    public Time now(Time reusable) {
        return Stamps.set(reusable, clock.nowNs());
    }

    @Override
    public void close() {
        context.onClosed(this);
        parts.close();
        clock.close();
    }

    @Override
    public String toString() {
        return "Node " + fullName();
    }

    @Override
    public LocalNode node() {
        return this;
    }

    NodeEntities describe() {
        return parts.endpoints().describe(name);
    }

    private String ddsTopic(String topic) {
        return DdsNames.TOPIC.of(resolveTopicName(topic));
    }

    private GetTypeDescriptionResponse describeType(GetTypeDescriptionRequest request) {
        var response = new GetTypeDescriptionResponse();
        UsedTypes.withHash(request.typeHash, parts.endpoints().types()).ifPresent(description -> {
            response.successful = true;
            response.typeDescription = description;
            response.typeSources = request.includeTypeSources ? TypeSources.of(description) : List.of();
        });
        response.failureReason = response.successful ? "" : fullName() + " uses no type with that hash";
        return response;
    }
}
