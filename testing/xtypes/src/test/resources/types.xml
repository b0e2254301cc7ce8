<?xml version="1.0" encoding="UTF-8"?>
<dds>
  <types>
    <module name="plant">
      <enum name="Level">
        <enumerator name="LOW" value="1"/>
        <enumerator name="HIGH" value="5" defaultLiteral="true"/>
      </enum>
      <bitmask name="Alarms" bitBound="16">
        <flag name="DRY" position="0"/>
        <flag name="HOT" position="3"/>
      </bitmask>
      <union name="Limit" extensibility="mutable">
        <discriminator type="nonBasic" nonBasicTypeName="Level"/>
        <case><caseDiscriminator value="LOW"/><member name="litres" type="float32"/></case>
        <case><caseDiscriminator value="default"/><member name="default" type="char8"/></case>
      </union>

      <struct name="Tank" extensibility="mutable" autoid="hash">
        <member name="id" type="uint64" key="true"/>
        <member name="label" type="string" stringMaxLength="-1"/>
        <member name="alarms" type="nonBasic" nonBasicTypeName="Alarms"/>
        <member name="limit" type="nonBasic" nonBasicTypeName="plant::Limit"/>
        <member name="grid" type="int16" arrayDimensions="2,2"/>
        <member name="raw" type="byte" sequenceMaxLength="8"/>
        <member name="mass" type="float128"/>
        <member name="isOpen" type="boolean"/>
      </struct>

      <module name="later">
        <struct name="Tank" extensibility="mutable" autoid="hash">
          <member name="id" type="uint64" key="true"/>
          <member name="name" hashid="label" type="string" stringMaxLength="4" tryConstruct="trim"/>
          <member name="alarms" type="uint16"/>
          <member name="limit" type="nonBasic" nonBasicTypeName="Limit"/>
          <member name="grid" type="int16" arrayDimensions="2,2"/>
          <member name="raw" type="byte" sequenceMaxLength="-1"/>
          <member name="mass" type="float128"/>
          <member name="level" type="nonBasic" nonBasicTypeName="Level"/>
        </struct>
      </module>
    </module>
  </types>
</dds>
