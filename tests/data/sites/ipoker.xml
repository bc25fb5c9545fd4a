<?xml version="1.0" encoding="utf-8"?>
<session sessioncode="1">
<general>
<mode>real</mode>
<gametype>Holdem NL €0.50/€1</gametype>
<tablename>Sample, 7</tablename>
<nickname>Hero</nickname>
<tablesize>6</tablesize>
</general>
<game gamecode="1012">
<general>
<startdate>30-Jun-2024 20:15:00</startdate>
<players>
<player seat="1" name="Villain1" chips="€100" dealer="1" win="€0" bet="€7"/>
<player seat="2" name="Villain2" chips="€80" dealer="0" win="€0" bet="€0.50"/>
<player seat="3" name="Hero" chips="€120" dealer="0" win="€23.80" bet="€17"/>
<player seat="5" name="Villain3" chips="€50.25" dealer="0" win="€0" bet="€0"/>
</players>
</general>
<round no="0">
<action no="1" player="Villain2" type="1" sum="€0.50"/><action no="2" player="Hero" type="2" sum="€1"/>
</round>
<round no="1">
<cards type="Pocket" player="Villain1">X X</cards><action no="4" player="Villain1" type="23" sum="€3"/>
<action no="5" player="Villain2" type="0" sum="€0"/>
<cards type="Pocket" player="Hero">HA HK</cards><action no="6" player="Hero" type="3" sum="€2"/>
<action no="3" player="Villain3" type="0" sum="€0"/>
</round>
<round no="2">
<cards type="Flop">DK S7 C2</cards><action no="7" player="Hero" type="4" sum="€0"/>
<action no="8" player="Villain1" type="5" sum="€4"/><action no="9" player="Hero" type="3" sum="€4"/>
</round>
<round no="3">
<cards type="Turn">H9</cards><action no="10" player="Hero" type="4" sum="€0"/>
<action no="11" player="Villain1" type="4" sum="€0"/>
</round>
<round no="4">
<cards type="River">D3</cards><action no="12" player="Hero" type="5" sum="€10"/>
<action no="13" player="Villain1" type="0" sum="€0"/>
</round>
</game>
</session>
