<?xml version="1.0" encoding="UTF-8"?>
<!--
  The fixed blocks of RTPS 2.5 (section 9.4), in their little-endian form. SBE only generates the accessors: no SBE
  header goes on the wire. Fields of an "Octets" type are arrays of octets in RTPS, and so have no byte order.
-->
<sbe:messageSchema xmlns:sbe="http://fixprotocol.io/2016/sbe" package="dev.gyre.internal.codec.sbe" id="1" version="0"
                   byteOrder="littleEndian">
  <types>
    <composite name="messageHeader">
      <type name="blockLength" primitiveType="uint16"/>
      <type name="templateId" primitiveType="uint16"/>
      <type name="schemaId" primitiveType="uint16"/>
      <type name="version" primitiveType="uint16"/>
    </composite>
    <type name="Octets2" primitiveType="int16"/>
    <type name="Octets4" primitiveType="int32"/>
    <type name="Octets8" primitiveType="int64"/>
  </types>

  <!-- The body of INFO_SRC has the same layout, with the protocol field unused. -->
  <sbe:message name="Header" id="256">
    <field name="protocol" id="1" type="Octets4"/>
    <field name="majorVersion" id="2" type="uint8"/>
    <field name="minorVersion" id="3" type="uint8"/>
    <field name="vendorId" id="4" type="Octets2"/>
    <field name="guidPrefixHigh" id="5" type="Octets8"/>
    <field name="guidPrefixLow" id="6" type="Octets4"/>
  </sbe:message>

  <sbe:message name="SubmessageHeader" id="257">
    <field name="submessageId" id="1" type="uint8"/>
    <field name="flags" id="2" type="uint8"/>
    <field name="octetsToNextHeader" id="3" type="uint16"/>
  </sbe:message>

  <!-- Then the bitmap and the count. -->
  <sbe:message name="AckNack" id="6">
    <field name="readerId" id="1" type="Octets4"/>
    <field name="writerId" id="2" type="Octets4"/>
    <field name="bitmapBaseHigh" id="3" type="int32"/>
    <field name="bitmapBaseLow" id="4" type="uint32"/>
    <field name="numBits" id="5" type="uint32"/>
  </sbe:message>

  <sbe:message name="Heartbeat" id="7">
    <field name="readerId" id="1" type="Octets4"/>
    <field name="writerId" id="2" type="Octets4"/>
    <field name="firstSnHigh" id="3" type="int32"/>
    <field name="firstSnLow" id="4" type="uint32"/>
    <field name="lastSnHigh" id="5" type="int32"/>
    <field name="lastSnLow" id="6" type="uint32"/>
    <field name="count" id="7" type="int32"/>
  </sbe:message>

  <!-- Follows a HEARTBEAT that has the group info flag. -->
  <sbe:message name="GroupInfo" id="263">
    <field name="currentGsnHigh" id="1" type="int32"/>
    <field name="currentGsnLow" id="2" type="uint32"/>
    <field name="firstGsnHigh" id="3" type="int32"/>
    <field name="firstGsnLow" id="4" type="uint32"/>
    <field name="lastGsnHigh" id="5" type="int32"/>
    <field name="lastGsnLow" id="6" type="uint32"/>
    <field name="writerSet" id="7" type="Octets4"/>
    <field name="secureWriterSet" id="8" type="Octets4"/>
  </sbe:message>

  <!-- Then the bitmap. -->
  <sbe:message name="Gap" id="8">
    <field name="readerId" id="1" type="Octets4"/>
    <field name="writerId" id="2" type="Octets4"/>
    <field name="gapStartHigh" id="3" type="int32"/>
    <field name="gapStartLow" id="4" type="uint32"/>
    <field name="bitmapBaseHigh" id="5" type="int32"/>
    <field name="bitmapBaseLow" id="6" type="uint32"/>
    <field name="numBits" id="7" type="uint32"/>
  </sbe:message>

  <sbe:message name="InfoTimestamp" id="9">
    <field name="seconds" id="1" type="uint32"/>
    <field name="fraction" id="2" type="uint32"/>
  </sbe:message>

  <sbe:message name="InfoReplyIp4" id="13">
    <field name="address" id="1" type="int32"/>
    <field name="port" id="2" type="uint32"/>
  </sbe:message>

  <sbe:message name="InfoDestination" id="14">
    <field name="guidPrefixHigh" id="1" type="Octets8"/>
    <field name="guidPrefixLow" id="2" type="Octets4"/>
  </sbe:message>

  <!-- An element of INFO_REPLY's lists, and the value of a locator parameter. IPv4 uses the last four octets. -->
  <sbe:message name="Locator" id="258">
    <field name="kind" id="1" type="int32"/>
    <field name="port" id="2" type="uint32"/>
    <field name="addressHigh" id="3" type="Octets8"/>
    <field name="addressMiddle" id="4" type="Octets4"/>
    <field name="addressLow" id="5" type="Octets4"/>
  </sbe:message>

  <!-- Then the bitmap and the count. -->
  <sbe:message name="NackFrag" id="18">
    <field name="readerId" id="1" type="Octets4"/>
    <field name="writerId" id="2" type="Octets4"/>
    <field name="writerSnHigh" id="3" type="int32"/>
    <field name="writerSnLow" id="4" type="uint32"/>
    <field name="bitmapBase" id="5" type="uint32"/>
    <field name="numBits" id="6" type="uint32"/>
  </sbe:message>

  <sbe:message name="HeartbeatFrag" id="19">
    <field name="readerId" id="1" type="Octets4"/>
    <field name="writerId" id="2" type="Octets4"/>
    <field name="writerSnHigh" id="3" type="int32"/>
    <field name="writerSnLow" id="4" type="uint32"/>
    <field name="lastFragmentNum" id="5" type="uint32"/>
    <field name="count" id="6" type="int32"/>
  </sbe:message>

  <!-- Then the inline QoS and the payload. -->
  <sbe:message name="Data" id="21">
    <field name="extraFlags" id="1" type="Octets2"/>
    <field name="octetsToInlineQos" id="2" type="uint16"/>
    <field name="readerId" id="3" type="Octets4"/>
    <field name="writerId" id="4" type="Octets4"/>
    <field name="writerSnHigh" id="5" type="int32"/>
    <field name="writerSnLow" id="6" type="uint32"/>
  </sbe:message>

  <!-- What DATA_FRAG has between the block that it shares with DATA and its inline QoS. -->
  <sbe:message name="Fragments" id="22">
    <field name="fragmentStartingNum" id="1" type="uint32"/>
    <field name="fragmentsInSubmessage" id="2" type="uint16"/>
    <field name="fragmentSize" id="3" type="uint16"/>
    <field name="sampleSize" id="4" type="uint32"/>
  </sbe:message>

  <!-- Gyre's own, in the range of ids that is left to vendors. -->
  <sbe:message name="RingNotice" id="128">
    <field name="readerId" id="1" type="Octets4"/>
    <field name="writerId" id="2" type="Octets4"/>
    <field name="token" id="3" type="Octets8"/>
    <field name="path" id="4" type="int32"/>
    <field name="line" id="5" type="int32"/>
    <field name="capacity" id="6" type="int32"/>
  </sbe:message>
</sbe:messageSchema>
