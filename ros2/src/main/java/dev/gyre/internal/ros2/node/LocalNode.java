package dev.gyre.internal.ros2.node;

import dev.gyre.DataReader;
import dev.gyre.DataWriter;
import dev.gyre.Qos;
import dev.gyre.SampleHandler;
import dev.gyre.cdr.ActionType;
import dev.gyre.cdr.DataType;
import dev.gyre.cdr.ServiceType;
import dev.gyre.internal.ros2.action.ActionNames;
import dev.gyre.internal.ros2.action.ActionServer;
import dev.gyre.internal.ros2.action.GoalSender;
import dev.gyre.internal.ros2.entities.Callbacks;
import dev.gyre.internal.ros2.entities.Endpoints;
import dev.gyre.internal.ros2.entities.NodeParts;
import dev.gyre.internal.ros2.graph.BestAvailable;
import dev.gyre.internal.ros2.graph.NodeEntities;
import dev.gyre.internal.ros2.names.Arguments;
import dev.gyre.internal.ros2.names.NodeName;
import dev.gyre.internal.ros2.parameter.ParameterServices;
import dev.gyre.internal.ros2.parameter.Parameters;
import dev.gyre.internal.ros2.service.Client;
import dev.gyre.internal.ros2.service.Server;
import dev.gyre.internal.ros2.time.ClockSubscription;
import dev.gyre.internal.ros2.time.FixedRateTimer;
import dev.gyre.internal.ros2.time.LocalClock;
import dev.gyre.internal.ros2.time.NodeInternals;
import dev.gyre.internal.ros2.types.TypeSources;
import dev.gyre.internal.ros2.types.UsedTypes;
import dev.gyre.internal.ros2.wire.DdsNames;
import dev.gyre.ros2.ActionClient;
import dev.gyre.ros2.ActionHandler;
import dev.gyre.ros2.Node;
import dev.gyre.ros2.NodeOptions;
import dev.gyre.ros2.NodeParameter;
import dev.gyre.ros2.ParameterRules;
import dev.gyre.ros2.QosProfiles;
import dev.gyre.ros2.Service;
import dev.gyre.ros2.ServiceClient;
import dev.gyre.ros2.Timer;
import dev.gyre.ros2.builtin_interfaces.msg.Time;
import dev.gyre.ros2.rcl_interfaces.msg.Log;
import dev.gyre.ros2.rcl_interfaces.msg.ParameterEvent;
import dev.gyre.ros2.type_description_interfaces.srv.GetTypeDescription;
import dev.gyre.ros2.type_description_interfaces.srv.GetTypeDescriptionRequest;
import dev.gyre.ros2.type_description_interfaces.srv.GetTypeDescriptionResponse;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.function.Function;

/** Resolves a node's names, and hands them to whatever is being made. */
final class LocalNode implements Node, NodeInternals {
    final NodeParts parts;
    final LocalClock clock;

    private final Context context;
    private final Arguments arguments;
    private final NodeName name;
    private final Parameters parameters;

    private LocalNode(Context context, Arguments arguments, NodeName name, Endpoints endpoints, NodeOptions options) {
        this.context = context;
        this.arguments = arguments;
        this.name = name;
        DataWriter<Log, ?> rosout =
                arguments.logsToRosout() ? endpoints.writer(ddsTopic("/rosout"), Log.TYPE, QosProfiles.ROSOUT) : null;
        var logger = new NodeLogger(name.loggerName(), arguments, endpoints, rosout);
        var callbacks = new Callbacks();
        this.clock = new LocalClock(context, callbacks);
        this.parts = new NodeParts(endpoints, callbacks, clock, context.delays, logger);

        Consumer<ParameterEvent> events = _ -> {};
        if (options.standardServices()) {
            var writer = publisher("/parameter_events", ParameterEvent.TYPE, QosProfiles.PARAMETER_EVENTS);
            events = event -> {
                parts.now(event.stamp);
                Endpoints.writeIfOpen(writer, event);
            };
        }
        this.parameters = new Parameters(
                name.fullName(), arguments.parameters(name), events, logger, new ClockSubscription(this, clock));
    }

    static LocalNode open(Context context, String wantedName, NodeOptions options) {
        Arguments arguments = Arguments.parse(options.arguments()).over(context.arguments);
        NodeName name = arguments.nodeName(wantedName, options.namespace());
        var endpoints = new Endpoints(context.participant(), context.hasTypeHashes, context.graphTopic::onChanged);
        try {
            var node = new LocalNode(context, arguments, name, endpoints, options);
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
    public <V> DataReader<V> subscription(String topic, DataType<?, V, ?> type, Qos qos, SampleHandler<V> handler) {
        DataReader<V> reader = subscription(topic, type, qos);
        parts.callbacks().add(reader, handler);
        return reader;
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
    public Timer timer(Duration period, Runnable callback) {
        return add(FixedRateTimer.start(clock, true, period, callback));
    }

    @Override
    public Timer wallTimer(Duration period, Runnable callback) {
        return add(FixedRateTimer.start(clock, false, period, callback));
    }

    private Timer add(FixedRateTimer timer) {
        parts.callbacks().add(timer);
        return timer;
    }

    @Override
    public <Q, R> Service asyncService(
            String service,
            ServiceType<Q, R> type,
            Qos qos,
            Function<? super Q, ? extends CompletionStage<R>> handler) {
        return Server.of(parts, resolveServiceName(service), type, qos, handler);
    }

    @Override
    public <Q, R> ServiceClient<Q, R> client(String service, ServiceType<Q, R> type, Qos qos) {
        return new Client<>(parts, resolveServiceName(service), type, qos);
    }

    @Override
    public <G, R, F> Service actionServer(String action, ActionType<G, R, F> type, ActionHandler<G, R, F> handler) {
        return new ActionServer<>(parts, ActionNames.resolve(action, this), type, handler);
    }

    @Override
    public <G, R, F> ActionClient<G, R, F> actionClient(String action, ActionType<G, R, F> type) {
        return new GoalSender<>(parts, ActionNames.resolve(action, this), type);
    }

    @Override
    public <T> NodeParameter<T> parameter(String parameter, T defaultValue, ParameterRules rules) {
        return parameters.declare(parameter, defaultValue, rules);
    }

    @Override
    public System.Logger logger() {
        return parts.logger();
    }

    @Override
    public Time now(Time reusable) {
        return parts.now(reusable);
    }

    @Override
    public NodeParts parts() {
        return parts;
    }

    @Override
    public LocalClock clock() {
        return clock;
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
