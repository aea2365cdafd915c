set(CMAKE_AUTOMOC ON)
add_layer(LEVEL cold HEADERS quick
          PUBLIC kanbanflow_app kanbanflow_background kanbanflow_codegen kanbanflow_export kanbanflow_import Qt6::Quick Qt6::Widgets
          PRIVATE Qt6::Charts Qt6::QuickControls2)
add_qml_types(kanbanflow_ui KanbanFlow.Core DEPENDENCIES QtQuick)
