<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="Sentinel" tests="1" failures="0" errors="0" time="0.001">
  <testsuite name="cases/Let-in.case.yaml" tests="1" failures="0" errors="0" time="0.000" skipped="0" timestamp="2027-01-04T15:19:36">
    <testcase name="Let in (row 1)" classname="cases.Let-in" time="0.000"></testcase>
  </testsuite>
</testsuites>
