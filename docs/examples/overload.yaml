alias: Red alert on an overload
triggers:
  - trigger: state
    entity_id: event.body_parts_robot_event
    # A robot that comes back brings its last event with it.
    not_from: unavailable
conditions:
  - condition: state
    entity_id: event.body_parts_robot_event
    attribute: event_type
    state: overload
actions:
  - action: light.turn_on
    target:
      area_id: living_room
    data:
      rgb_color: [255, 0, 0]
